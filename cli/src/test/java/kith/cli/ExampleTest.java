package kith.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  @Test
  void theTablesAreWhatTheGeneratorMakes() {
    ExampleGenerator.generate()
        .forEach((name, text) -> assertThat(Cli.EXAMPLE.resolveSibling(name)).hasContent(text));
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
