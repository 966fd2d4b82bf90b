package kith.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  @Test
  void theTablesAreWhatTheGeneratorMakes() {
    ExampleGenerator.generate()
        .forEach((name, text) -> assertThat(Cli.EXAMPLE.resolveSibling(name)).hasContent(text));
  }

  /** The tutorial's steps. */
  @Test
  void aDraftFindsTheFourRingsAndAClearedTieFreesTheBuyer(@TempDir Path folder) throws IOException {
    Cli.copyExample(folder);
    Path draft = folder.resolve("draft.yaml");
    Cli.succeed(
        Stream.concat(
                Stream.of("init --to", draft),
                Stream.of(
                        "customers",
                        "addresses",
                        "cards",
                        "claims",
                        "emails",
                        "logins",
                        "phones",
                        "plates",
                        "policies",
                        "quotes",
                        "quote_roles")
                    .map(name -> folder.resolve(name + ".csv")))
            .toArray());
    Path run = folder.resolve("out");
    Cli.succeed("run", draft, "--output", run);
    assertThat(rings(run))
        .contains(ids(1990, 2001), ids(2002, 2011), ids(2012, 2021), ids(2022, 2029));
    // Neighbours close loops too, and must not pass for a ring.
    assertThat(Cli.rows(run.resolve("rings.csv")))
        .filteredOn(ring -> Double.parseDouble(ring.get("score")) >= 0.5)
        .hasSize(4);

    Files.writeString(folder.resolve("cleared.csv"), "customer,other\nC2012,C2021\n");
    Files.writeString(draft, "cleared: cleared.csv\n", StandardOpenOption.APPEND);
    Cli.succeed("run", draft, "--output", run, "--resume");
    assertThat(run.resolve("leads.csv")).content().contains("C2020").doesNotContain("C2021");
  }

  private static Set<String> ids(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> "C" + number)
        .collect(toImmutableSet());
  }

  private static Collection<Set<String>> rings(Path run) throws IOException {
    return Cli.rows(run.resolve("ring-members.csv")).stream()
        .collect(
            Collectors.groupingBy(
                row -> row.get("ring"),
                Collectors.mapping(row -> row.get("customer"), Collectors.toSet())))
        .values();
  }

  @Test
  void theFraudRingIsOneCommunityAndNoKeyLeaks(@TempDir Path run) throws IOException {
    Cli call = Cli.succeed("run", Cli.EXAMPLE, "--output", run);
    Set<String> ring =
        Cli.rows(Cli.EXAMPLE.resolveSibling("truth.csv")).stream()
            .filter(row -> row.get("community").equals("ring"))
            .map(row -> row.get("customer"))
            .collect(toImmutableSet());
    Map<String, Set<String>> found =
        Cli.rows(run.resolve("members.csv")).stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.get("community"),
                    Collectors.mapping(row -> row.get("customer"), Collectors.toSet())));
    assertThat(ring).hasSize(ExampleGenerator.RING_SIZE).isIn(found.values());

    StringBuilder everything = new StringBuilder(call.out() + call.err());
    try (Stream<Path> files = Files.walk(run)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        everything.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    assertThat(everything.toString())
        .doesNotContainPattern("999900\\d{10}")
        .doesNotContainPattern("\\w@mail\\.example");
  }
}
