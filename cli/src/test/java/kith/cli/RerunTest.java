package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import kith.cli.folder.RunFolder;
import kith.cli.folder.RunWriter;
import kith.mapreduce.testing.LocalJobs;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to an output folder that is already there. */
class RerunTest {
  @TempDir static Path expected;
  @TempDir Path folder;

  @BeforeAll
  static void runUndisturbed() {
    Cli.succeed("run", Cli.EXAMPLE, "--output", expected);
  }

  @Test
  void theThreeStagesInARowEqualRun() {
    Cli.succeed("link", Cli.EXAMPLE, "--output", folder);
    assertThat(Cli.refusal("cluster", Cli.EXAMPLE, "--output", folder, "--links card"))
        .contains("--links differs");
    Cli.succeed("cluster", Cli.EXAMPLE, "--output", folder);
    assertThat(folder.resolve("_SUCCESS")).doesNotExist();
    assertThat(Cli.refusal("cluster", Cli.EXAMPLE, "--output", folder))
        .contains("it holds communities");
    assertThat(Cli.refusal("profile", Cli.EXAMPLE, "--output", folder, "--algorithm dbscan"))
        .contains("--algorithm differs");
    Cli.succeed(
        "profile", Cli.EXAMPLE, "--output", folder, "--algorithm lpa --seed 1 --min-probability 0");
    Cli.assertSameResult(folder, expected);

    Cli.succeed("cluster", Cli.EXAMPLE, "--output", folder, "--algorithm dbscan --overwrite");
    assertThat(folder.toFile().list()).doesNotContain("members.csv", "profiles", "_SUCCESS");
  }

  @Test
  void aBorrowedNetworkIsFollowedUntilItChanges() throws IOException {
    Cli.succeed("link", Cli.EXAMPLE, "--output", folder.resolve("a/net"));
    Cli.succeed(
        "cluster",
        Cli.EXAMPLE,
        "--network",
        folder.resolve("a/net"),
        "--output",
        folder.resolve("a/run"));
    Path moved = Files.move(folder.resolve("a"), folder.resolve("b 12:30"));
    Cli.succeed("profile", Cli.EXAMPLE, "--output", moved.resolve("run"));
    Cli.assertSameResult(moved.resolve("run"), expected);

    Cli.succeed("link", Cli.EXAMPLE, "--output", moved.resolve("net"), "--links card --overwrite");
    assertThat(Cli.refusal("profile", Cli.EXAMPLE, "--output", moved.resolve("run"), "--overwrite"))
        .contains("removed or replaced");
  }

  @Test
  void overwriteReplacesOnlyWhatKithWrote() throws IOException {
    Path foreign = Files.writeString(folder.resolve("members.csv"), "mine");
    assertThat(Cli.refusal("run", Cli.EXAMPLE, "--output", folder)).contains("is not empty");
    assertThat(Cli.refusal("run", Cli.EXAMPLE, "--output", folder, "--overwrite"))
        .contains("members.csv, which Kith did not write");
    assertThat(folder.toFile().list()).containsExactly("members.csv");

    Path notes = Files.move(foreign, folder.resolve("notes.txt"));
    Cli.succeed("run", Cli.EXAMPLE, "--output", folder, "--overwrite --links card");
    Cli.succeed("run", Cli.EXAMPLE, "--output", folder, "--overwrite");
    Cli.assertSameResult(folder, expected);
    assertThat(notes).hasContent("mine");

    Files.move(notes, folder.resolve("network/notes.txt"));
    assertThat(Cli.refusal("run", Cli.EXAMPLE, "--output", folder, "--overwrite"))
        .contains("network/notes.txt");
  }

  @Test
  void resumeReusesAStageOnlyIfNothingItDependsOnChanged() throws IOException {
    Path config = Cli.copyExample(folder);
    Path run = folder.resolve("run");
    Cli.succeed("run", config, "--output", run);
    assertThat(reused("run", config, "--output", run, "--resume"))
        .containsExactly("link", "cluster", "profile");
    assertThat(reused("link", config, "--output", run, "--resume")).containsExactly("link");
    Cli.assertSameResult(run, expected);

    Files.delete(run.resolve("members.csv"));
    assertThat(reused("run", config, "--output", run, "--resume"))
        .containsExactly("link", "cluster");
    assertThat(reused("run", config, "--output", run, "--resume --seed 2")).containsExactly("link");
    Files.writeString(folder.resolve("fake_plates.txt"), "ZZ\n", StandardOpenOption.APPEND);
    assertThat(reused("run", config, "--output", run, "--resume")).isEmpty();
    Cli.assertSameResult(run, expected);
  }

  private static List<String> reused(Object... args) {
    return Cli.succeed(args)
        .err()
        .lines()
        .filter(line -> line.endsWith("reused"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  @Test
  void aFailedOverwriteLeavesTheEarlierResult() throws IOException {
    Path config = Cli.copyExample(folder);
    Path run = folder.resolve("run");
    Cli.succeed("run", config, "--output", run);
    Files.writeString(
        folder.resolve("cards.csv"), "C0001,4111111111111111,surplus\n", StandardOpenOption.APPEND);
    Cli failed = Cli.call("run", config, "--output", run, "--overwrite");
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err())
        .containsPattern("cards.csv, line \\d+: the row has 3 cells")
        .doesNotContain("4111");
    Cli.assertSameResult(run, expected);
  }

  @Test
  void aFolderHasOneWriterAtATime() throws IOException {
    Configuration conf = new Configuration();
    try (RunWriter unused = new RunWriter(conf, new RunFolder(conf, LocalJobs.path(folder)))) {
      assertThat(Cli.refusal("run", Cli.EXAMPLE, "--output", folder))
          .contains("in use by another run");
    }
    Cli.succeed("run", Cli.EXAMPLE, "--output", folder);
  }

  @Test
  void aRunOfALaterFormatIsRefused() throws IOException {
    Cli.succeed("link", Cli.EXAMPLE, "--output", folder);
    Path record = folder.resolve("network/stage.json");
    Files.writeString(
        record,
        Files.readString(record)
            .replaceFirst("\"format_version\" : \\d+", "\"format_version\" : 99"));
    assertThat(Cli.refusal("cluster", Cli.EXAMPLE, "--output", folder)).contains("format 99");
  }
}
