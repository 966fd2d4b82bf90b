package kith.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Inputs whose pairs far outnumber their rows, each in a process with a small heap and a limit on
 * its processor time.
 */
class ShapesIT {
  @TempDir Path folder;

  private void table(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    Files.writeString(
        folder.resolve(name + ".csv"),
        IntStream.range(0, rows).mapToObj(row).collect(joining("\n", header + "\n", "\n")));
  }

  private JsonNode run(String config, String options) throws Exception {
    Path yaml = Files.writeString(folder.resolve("kith.yaml"), config);
    Program.capped(folder, "300m", "run", yaml, options, "--output", folder.resolve("out"))
        .exits(0);
    return new ObjectMapper().readTree(folder.resolve("out/summary.json").toFile());
  }

  @Test
  void thirtyCustomersWhoShareTwentyThousandKeys() throws Exception {
    table("t", "id,key", 600_000, row -> row % 30 + ",k" + row / 30);
    JsonNode summary =
        run("tables: {t: t.csv}\nlinks: {k: {table: t, customer: id, key: key}}", "");
    assertThat(summary.get("edges").asInt()).isEqualTo(30 * 29 / 2);
    assertThat(summary.at("/link/ordinary_edges").asInt(-1)).isZero();
    assertThat(Program.kith("explain", folder.resolve("out"), 7).exits(0))
        .contains("and 19,990 more")
        .hasSizeLessThan(10_000);
    assertThat(
            Program.kith("explain", folder.resolve("out"), 7, 8)
                .exits(0)
                .lines()
                .filter(line -> line.contains("30 holders")))
        .hasSize(20_000);
  }

  @Test
  void oneJoinValueOnEveryRowOfBothTables() throws Exception {
    table("roles", "id,quote", 100_000, row -> row + ",1");
    table("quotes", "quote,agent", 100_000, row -> "1,7");
    JsonNode summary =
        run(
            """
            tables: {roles: roles.csv, quotes: quotes.csv}
            links: {agent: {table: roles, customer: id, via: {table: quotes, column: quote}, key: agent}}
            """,
            "");
    assertThat(summary.get("edges").asLong()).isEqualTo(100_000L * 99_999 / 2);
  }

  @Test
  void aChainWhoseWeightsRiseWithABrokenQuoteOnEveryHundredthLine() throws Exception {
    table(
        "t",
        "a,b,w",
        101_000,
        line -> {
          int row = line - line / 101;
          return line % 101 == 100 ? "\"x\"y,z,1" : row + "," + (row + 1) + "," + (row + 1);
        });
    JsonNode summary =
        run(
            """
            tables: {t: {path: t.csv, allow_bad_rows: 1000}}
            links: {next: {type: pairs, table: t, source: a, target: b, weight: w, max_weight: 100000}}
            """,
            "--algorithm lpa");
    assertThat(summary.get("largest").asInt()).isEqualTo(100_001);
    assertThat(summary.at("/link/tables/t/left_out/malformed").asInt()).isEqualTo(1000);
  }
}
