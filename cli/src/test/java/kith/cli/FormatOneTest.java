package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that release 0.1.0 wrote, less its log and report, opens in every command. */
class FormatOneTest {
  private static final Path STORED = Paths.get("src/test/resources/format-1");

  @TempDir Path folder;
  private Path config;
  private Path run;

  @BeforeEach
  void copy() throws IOException {
    org.apache.commons.io.FileUtils.copyDirectory(STORED.toFile(), folder.toFile());
    config = folder.resolve("kith.yaml");
    run = folder.resolve("run");
  }

  @Test
  void itIsExplainedExportedEvaluatedComparedAndContinued() throws IOException {
    assertThat(Cli.succeed("explain", run, "TAXCODE700037 TAXCODE700074").out())
        .contains("card ***1000, 2 holders: 1")
        .doesNotContain("3485550142");
    Cli.succeed("export", run, "--to", folder.resolve("edges.csv"));
    assertThat(Cli.rows(folder.resolve("edges.csv"))).hasSize(642);
    assertThat(Cli.succeed("evaluate", config, "--output", run).out())
        .containsPattern("communities +9");
    Path next = folder.resolve("next");
    Cli.succeed("run", config, "--output", next, "--previous", run);
    assertThat(next.resolve("members.csv"))
        .hasSameBinaryContentAs(STORED.resolve("run/members.csv"));
    assertThat(Cli.rows(next.resolve("changes.csv"))).isEmpty();
    assertThat(Cli.succeed("compare", run, next).out())
        .containsPattern("run and next +1 +1 +1 +48");
  }

  @Test
  void itsStagesGiveTheSameMembersAgainAndAReportWithoutItsLeaks() throws IOException {
    Cli.succeed("profile", config, "--output", run, "--overwrite");
    assertThat(run.resolve("members.csv"))
        .hasSameBinaryContentAs(STORED.resolve("run/members.csv"));
    assertThat(run.resolve("report.html"))
        .content(UTF_8)
        .doesNotContain("TAXCODE")
        .doesNotContain("3485550142");
    Cli.succeed("run", config, "--network", run, "--output", folder.resolve("again"));
    assertThat(folder.resolve("again/members.csv"))
        .hasSameBinaryContentAs(STORED.resolve("run/members.csv"));
  }

  @Test
  void itIsServed() throws Exception {
    try (Served served = new Served(run)) {
      assertThat(served.get("customer", "id", "TAXCODE700037").toString())
          .contains("***1000")
          .doesNotContain("3485550142");
      assertThat(served.post("search", "text", "1").toString())
          .contains("Community 1", "linked by an earlier release");
    }
  }

  @Test
  void aFileOfItThatIsCutIsRefused() throws IOException {
    Path file = run.resolve("network/edges-00001.avro");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 20));
    assertThat(Cli.failure("cluster", config, "--output", run, "--overwrite"))
        .contains("edges-00001.avro is missing or damaged");
  }
}
