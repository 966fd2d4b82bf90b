package kith.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each stated limit, passed in a process with a small heap and a limit on its processor time. */
class LimitsIT {
  private static final String CONFIG =
      "tables: {t: t.csv}\nlinks: {k: {table: t, customer: id, key: key}}\n";

  @TempDir Path folder;

  private String link(String config, String table, String heap, int status) throws Exception {
    Files.writeString(folder.resolve("t.csv"), table);
    Path yaml = Files.writeString(folder.resolve("kith.yaml"), config);
    String output =
        Program.capped(folder, heap, "link", yaml, "--output", folder.resolve("out")).exits(status);
    assertThat(output).doesNotContain("\tat ");
    return output;
  }

  private String refusal(String config, String table) throws Exception {
    return link(config, table, "192m", 2);
  }

  @Test
  void aCell() throws Exception {
    assertThat(refusal(CONFIG, "id,key\n1,a\n2," + "x".repeat(50_000_000)))
        .contains("line 3", "over the limit of 4194304 characters");
  }

  @Test
  void columns() throws Exception {
    assertThat(refusal(CONFIG, "id,key" + ",c".repeat(20_000) + "\n"))
        .contains("over the limit of 10000");
  }

  @Test
  void theConfigsSizeAndNesting() throws Exception {
    assertThat(refusal(CONFIG + "#".repeat(2_000_000), "")).contains("over the limit of 1 MB");
    assertThat(refusal("tables: " + "[".repeat(100_000), ""))
        .contains("nested over the limit of 20");
  }

  @Test
  void keysOfOneCustomer() throws Exception {
    String table =
        IntStream.range(0, 33 * 10_001)
            .mapToObj(row -> row % 33 + ",k" + row / 33)
            .collect(joining("\n", "id,key\n", ""));
    assertThat(refusal(CONFIG, table))
        .contains("10001 widely shared keys, over the limit of 10000");
  }

  @Test
  void rowsThatOneJoinValueGives() throws Exception {
    String table =
        IntStream.range(0, 8000)
            .mapToObj(row -> row + ",9," + row)
            .collect(joining("\n", "id,quote,key\n", ""));
    assertThat(
            refusal(CONFIG.replace("key: key", "key: key, via: {table: t, column: quote}"), table))
        .contains("'9'", "over 50,000,000 pairs of rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx100000k", "-XX:MaxRAM=200m"})
  void aSmallMachineStarts(String limit) throws Exception {
    ProcessBuilder command = Program.command(Program.ROOT.resolve("scripts/kith"), "--version");
    command.environment().put("JAVA_TOOL_OPTIONS", limit);
    assertThat(new Program(command).exits(0)).contains("kith ");
  }

  @Test
  void runningOutOfMemorySaysWhatToRaise() throws Exception {
    String table =
        IntStream.range(0, 600_000)
            .mapToObj(row -> row + ",k" + row / 32)
            .collect(joining("\n", "id,key\n", ""));
    assertThat(link(CONFIG, table, "24m", 1)).contains("out of memory", "KITH_OPTS=-Xmx");
  }
}
