package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import kith.core.storage.JsonFiles;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlantedSwarmTest {
  /** Forty circles with six values each. Members lack some, have others, and a fifth are in two. */
  @ParameterizedTest
  @CsvSource({"ppsoc,1", "ppsoc,2", "psoc,3"})
  void overlappingCirclesAreRecovered(String algorithm, int seed, @TempDir Path folder)
      throws IOException {
    Random random = new Random(seed);
    SetMultimap<Integer, Integer> circles = TreeMultimap.create();
    StringBuilder values = new StringBuilder("id,value\n");
    StringBuilder edges = new StringBuilder("a,b\n");
    for (int customer = 0; customer < 1200; customer++) {
      for (int circle :
          new TreeSet<>(
              List.of(
                  customer % 40, random.nextInt(5) == 0 ? random.nextInt(40) : customer % 40))) {
        for (int other : circles.get(circle)) {
          edges.append(random.nextInt(4) == 0 ? customer + "," + other + "\n" : "");
        }
        circles.put(circle, customer);
        for (int value = 0; value < 6; value++) {
          values.append(
              random.nextInt(20) > 0 ? customer + ",c" + circle + "-" + value + "\n" : "");
        }
      }
      values.append(customer + ",noise" + random.nextInt(200) + "\n");
      edges.append(customer + "," + random.nextInt(1200) + "\n");
    }
    Files.writeString(folder.resolve("values.csv"), values);
    Files.writeString(folder.resolve("edges.csv"), edges);
    Files.write(
        folder.resolve("truth.csv"),
        circles.entries().stream().map(entry -> entry.getValue() + "," + entry.getKey()).toList());
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            """
        tables: {edges: edges.csv, values: values.csv}
        links: {edge: {type: pairs, table: edges, source: a, target: b}}
        attributes: {likes: {table: values, customer: id, value: value}}
        """);
    Path run = folder.resolve("run");
    Cli.succeed("run", config, "--output", run, "--algorithm", algorithm);
    Cli.succeed("evaluate", config, "--output", run, "--truth", folder.resolve("truth.csv"));
    JsonNode found = JsonFiles.MAPPER.readTree(run.resolve("evaluation.json").toFile());
    System.out.println(algorithm + " recovers planted circles with Omega " + found.get("omega"));
    assertThat(found.get("omega").asDouble()).isGreaterThanOrEqualTo(0.9);
    assertThat(found.get("truth_rows").asInt()).isEqualTo(circles.size());
    assertThat(Cli.rows(run.resolve("members.csv"))).hasSizeGreaterThan(1300);
    assertThat(Cli.rows(run.resolve("communities.csv")).get(0).get("pattern"))
        .containsPattern("^likes=c(\\d+)-\\d.* \\| likes=c\\1-");

    Cli.succeed(
        "run",
        config,
        "--output",
        folder.resolve("again"),
        "--algorithm",
        algorithm,
        "-D kith.tasks=3");
    Cli.assertSameResult(folder.resolve("again"), run);
  }
}
