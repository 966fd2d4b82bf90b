package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole pipeline on real jobs, against brute force. */
class PipelineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1,lpa,0,2",
    "2,dbscan,0,2",
    "3,lpa,0.6,4",
    "4,dbscan,0.6,4",
    "5,lpa,0,32",
    "6,dbscan,0.5,1",
    "7,lpa,0.93,1",
    "8,dbscan,0,32"
  })
  void everyMeasureIsRightAndTheFilesDoNotDependOnRowOrderTasksOrBuckets(
      int seed, String algorithm, double least, int threshold) throws IOException {
    RandomCustomers data = RandomCustomers.of(seed, 120);
    String options =
        "--algorithm "
            + algorithm
            + " --min-points 4 --min-probability "
            + least
            + " -D kith.bigKeyThreshold="
            + threshold;
    Path run = folder.resolve("run");
    Cli.succeed("run", data.write(folder.resolve("a"), 1), "--output", run, options);

    double[][] weights = data.weights(least);
    List<Map<String, String>> members = Cli.rows(run.resolve("members.csv"));
    int[] communities = new int[data.size];
    members.forEach(row ->
        communities[RandomCustomers.customer(row.get("customer"))] =
            Integer.parseInt(row.get("community")));
    if (algorithm.equals("lpa")) {
      Oracle.assertStable(weights, communities);
    } else {
      Oracle.assertDbscan(weights, communities, 4);
    }
    List<Map<String, String>> wholes = Cli.rows(run.resolve("communities.csv"));
    assertThat(wholes).hasSameSizeAs(Oracle.members(communities).keySet());
    for (Map<String, String> whole : wholes) {
      List<Map<String, String>> own =
          members.stream()
              .filter(row -> row.get("community").equals(whole.get("community")))
              .toList();
      List<Integer> customers =
          own.stream().map(row -> RandomCustomers.customer(row.get("customer"))).toList();
      Oracle.memberMeasures(weights, customers)
          .forEach((name, expected) ->
              Oracle.assertClose(
                  name,
                  own.stream().mapToDouble(row -> Double.parseDouble(row.get(name))).toArray(),
                  expected));
      Oracle.communityMeasures(weights, customers)
          .forEach((name, expected) ->
              assertThat(Double.parseDouble(whole.get(name)))
                  .as(name)
                  .isCloseTo(expected, within(1e-7)));
    }
    assertThat(Cli.summary(run).get("edges").asLong())
        .isEqualTo(
            Arrays.stream(weights).flatMapToDouble(Arrays::stream).filter(p -> p > 0).count() / 2);

    Path again = folder.resolve("again");
    Cli.succeed(
        "run",
        data.write(folder.resolve("b"), 2),
        "--output",
        again,
        options,
        "-D kith.tasks=3 -D kith.split.bytes=100 -D kith.profile.spreadWork=1 -D kith.bucket.bytes=60");
    Cli.assertSameResult(again, run);
  }

  @Test
  void aChainOf100000IsOneCommunityForDbscanAndSettlesForLabelPropagation() throws IOException {
    Files.writeString(
        folder.resolve("e.csv"),
        IntStream.range(1, 100_000)
            .mapToObj(i -> (i - 1) + "," + i)
            .collect(joining("\n", "a,b\n", "\n")));
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {e: e.csv}\nlinks: {e: {type: pairs, table: e, source: a, target: b}}");
    Cli.succeed("run", config, "--output", folder.resolve("lpa"));
    assertThat(Cli.summary(folder.resolve("lpa")).get("members").asInt()).isEqualTo(100_000);

    Cli.succeed(
        "run",
        config,
        "--network",
        folder.resolve("lpa"),
        "--output",
        folder.resolve("dbscan"),
        "--algorithm dbscan --min-points 2");
    assertThat(Cli.rows(folder.resolve("dbscan/communities.csv")))
        .singleElement()
        .satisfies(row ->
            assertThat(row)
                .contains(
                    entry("size", "100000"), entry("diameter", "99999"), entry("exact", "true")));
  }

  @Test
  void aSampledCommunityIsMarkedInBothFiles() throws IOException {
    Files.writeString(
        folder.resolve("e.csv"),
        IntStream.range(0, 500)
            .mapToObj(i -> i + "," + (i + 1) % 500)
            .collect(joining("\n", "a,b\nx,y\ny,z\n", "\n")));
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {e: e.csv}\nlinks: {e: {type: pairs, table: e, source: a, target: b}}");
    Cli call =
        Cli.succeed(
            "run",
            config,
            "--output",
            folder.resolve("run"),
            "--algorithm dbscan --min-points 2 --path-budget 1000");
    assertThat(call.out()).contains("sampled in 1 ");
    assertThat(Cli.rows(folder.resolve("run/communities.csv")))
        .extracting(row -> row.get("exact"))
        .containsExactly("false", "true");
    assertThat(Cli.rows(folder.resolve("run/members.csv")))
        .allMatch(row -> row.get("exact").equals("false") == row.get("community").equals("1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,key\n", "id,key\na,1\nb,2\n"})
  void noRowsOrNoEdgesGiveAValidEmptyResult(String table) throws IOException {
    Files.writeString(folder.resolve("t.csv"), table);
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {t: t.csv}\nlinks: {k: {table: t, customer: id, key: key}}");
    assertThat(Cli.succeed("run", config, "--output", folder.resolve("run")).out())
        .contains("No community was found. No edge was kept");
    assertThat(folder.resolve("run/members.csv"))
        .content()
        .startsWith("customer,community,")
        .hasLineCount(1);
    assertThat(Cli.summary(folder.resolve("run")).get("communities").asInt(-1)).isZero();
  }
}
