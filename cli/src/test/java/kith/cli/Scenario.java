package kith.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A few small files in a folder, and commands on their {@code kith.yaml} with {@code out} as the
 * run.
 */
record Scenario(Path folder) {
  /**
   * The table {@code t}, with these settings, as one link on its columns {@code id} and {@code k}.
   */
  @CanIgnoreReturnValue
  Scenario keys(String settings, String link, String rows) throws IOException {
    return file("t.txt", rows)
        .config(
            "tables: {t: {path: t.txt, "
                + settings
                + "}}\nlinks: {l: {table: t, customer: id, key: k, "
                + link
                + "}}");
  }

  @CanIgnoreReturnValue
  Scenario file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
    return this;
  }

  @CanIgnoreReturnValue
  Scenario config(String yaml) throws IOException {
    return file("kith.yaml", yaml);
  }

  Path config() {
    return folder.resolve("kith.yaml");
  }

  Path out() {
    return folder.resolve("out");
  }

  @CanIgnoreReturnValue
  Cli run(String command, String options) {
    return Cli.succeed(command, config(), "--output", out(), "--overwrite", options);
  }

  /** The message of a link stage that must end with status 2. */
  String refusal(String options) {
    return Cli.failure("link", config(), "--output", out(), "--overwrite", options);
  }

  /** Links, and returns the edges. */
  List<String> link(String options) throws IOException {
    run("link", options);
    return edges();
  }

  /** The run's edges, as "a-b", or as "a-b=0.5" where the weight is not 1. */
  List<String> edges() throws IOException {
    Cli.succeed("export", out(), "--overwrite --to", folder.resolve("exported.csv"));
    return Cli.rows(folder.resolve("exported.csv")).stream()
        .map(row ->
            Stream.of(row.get("source"), row.get("target")).sorted().collect(joining("-"))
                + (row.get("weight").equals("1") ? "" : "=" + row.get("weight")))
        .sorted()
        .toList();
  }

  JsonNode summary(String pointer) throws IOException {
    return Cli.summary(out()).at(pointer);
  }

  static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(i -> row.apply(i) + "\n").collect(joining());
  }
}
