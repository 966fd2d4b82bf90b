package kith.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kith as a process on one machine: packaged, killed, and short of disk. */
class OneMachineIT {
  @TempDir static Path expected;
  @TempDir Path folder;

  @BeforeAll
  static void runUndisturbed() throws Exception {
    Program.kith("run", Program.EXAMPLE, "--output", expected).exits(0);
  }

  private static void assertSameResult(Path run) {
    for (String file : List.of("members.csv", "communities.csv")) {
      assertThat(run.resolve(file)).hasSameBinaryContentAs(expected.resolve(file));
    }
    assertThat(run.resolve("_SUCCESS")).exists();
  }

  /** With its temporary files where the test can see them. */
  private Program kith(Path temporary, Object... args) throws IOException {
    ProcessBuilder command = Program.command(Program.ROOT.resolve("scripts/kith"), args);
    command
        .environment()
        .put("KITH_OPTS", "-Djava.io.tmpdir=" + Files.createDirectories(temporary));
    return new Program(command);
  }

  @ParameterizedTest
  @CsvSource({"matching keys,0", "clustering,1", "measuring communities,2"})
  void aDriverKilledInAnyStageIsResumed(String job, int finishedStages) throws Exception {
    Path run = folder.resolve("run");
    try (Program killed = kith(folder.resolve("tmp"), "run", Program.EXAMPLE, "--output", run)) {
      killed.prints(job);
    }
    Program.await(
        "the end of the scratch files, which hold whole keys",
        () ->
            folder.resolve("tmp").toFile().list((in, name) -> name.startsWith("kith-")).length
                    + run.resolve(".kith/scratch").toFile().list().length
                == 0);
    assertThat(run.resolve("_SUCCESS")).doesNotExist();
    String resumed = Program.kith("run", Program.EXAMPLE, "--output", run, "--resume").exits(0);
    assertThat(resumed.lines().filter(line -> line.endsWith("reused"))).hasSize(finishedStages);
    assertSameResult(run);
  }

  @Test
  void thePackagedJarMatchesRecordsAndExplainsThem() throws Exception {
    Path run = folder.resolve("run");
    Program.kith("run", Program.PEOPLE, "--output", run).exits(0);
    assertThat(Program.kith("explain", run, "R759 R884").exits(0))
        .contains("took them for one person", "an initial");
  }

  @Test
  void aVerdictOutlivesAKilledExplorer() throws Exception {
    Path run = folder.resolve("run");
    org.apache.commons.io.FileUtils.copyDirectory(expected.toFile(), run.toFile());
    try (Program killed = Program.kith("serve", run)) {
      assertThat(killed.ask("search?", "text=9999000000599603")).contains("C0001");
      assertThat(killed.ask("verdict?", "verdict=confirmed&customer=C2005")).isEqualTo("{}");
    }
    Program.kith("run", Program.EXAMPLE, "--output", run, "--resume").exits(0);
    assertThat(Program.kith("explain", run, "C2005").exits(0)).contains("C2005 (flagged)");
    assertThat(
            Program.kith(
                    "export", run, "--ring 1 --keys --format neo4j --to", folder.resolve("graph"))
                .exits(0))
        .contains("Wrote");
    assertThat(Files.readAllLines(folder.resolve("graph/customers.csv"))).hasSize(13);
  }

  @Test
  void twoRunsAtOnceDoNotMeetAndLeaveNoTemporaryFiles() throws Exception {
    Path temporary = folder.resolve("tmp");
    try (Program a = kith(temporary, "run", Program.EXAMPLE, "--output", folder.resolve("a"));
        Program b = kith(temporary, "run", Program.EXAMPLE, "--output", folder.resolve("b"));
        Program stopped =
            kith(temporary, "run", Program.EXAMPLE, "--output", folder.resolve("c"))) {
      stopped.prints("clustering");
      stopped.terminate();
      stopped.exits(143);
      a.exits(0);
      b.exits(0);
    }
    assertSameResult(folder.resolve("a"));
    assertSameResult(folder.resolve("b"));
    assertThat(temporary).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void strangersAtItsPortsChangeNothing(boolean overTls) throws Exception {
    Stranger stranger = new Stranger(folder);
    try (Program run =
        Program.kith(
            "run",
            Program.EXAMPLE,
            "--output",
            folder.resolve("run"),
            stranger.options(),
            "-D kith.giraph.tls=" + overTls)) {
      assertThat(stranger.pester(run))
          .as("ZooKeeper's port, and at least the worker's")
          .isGreaterThan(1);
      run.exits(0);
    }
    assertSameResult(folder.resolve("run"));
  }

  /** A limit on the size of files makes writes fail as a full disk does. */
  @ParameterizedTest
  @ValueSource(ints = {8, 60, 200})
  void aWriteThatFailsGivesOneClearErrorAndNoSuccess(int kilobytes) throws Exception {
    Files.writeString(
        folder.resolve("e.csv"),
        IntStream.range(0, 20_000)
            .mapToObj(i -> i + "," + (i ^ 1))
            .collect(joining("\n", "a,b\n", "\n")));
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {e: e.csv}\nlinks: {e: {type: pairs, table: e, source: a, target: b}}");
    Path limited =
        Files.writeString(folder.resolve("limited"), "ulimit -f " + kilobytes + "; exec \"$@\"");
    String output =
        new Program(
                Program.command(
                    "bash",
                    limited,
                    Program.ROOT.resolve("scripts/kith"),
                    "run",
                    config,
                    "--output",
                    folder.resolve("run")))
            .exits(1);
    assertThat(output).containsPattern("kith: .*File too large").doesNotContain("\tat ");
    assertThat(folder.resolve("run/_SUCCESS")).doesNotExist();
  }

  /** A script makes the folder, since this JVM's own locale may not be able to spell it. */
  @Test
  void aPathBeyondAsciiWorksInTheLocaleCOrSaysWhatToSet() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("script"),
            """
            export LC_ALL=C; cd "$(dirname "$0")"; trap 'rm -rf città' EXIT
            mkdir città; echo 1,2 >città/e.csv
            "$@" link --edges città/e.csv --output città/out
            """);
    new Program(Program.command("bash", script, Program.ROOT.resolve("scripts/kith"))).exits(0);
    Path classPath = Paths.get(Program.JAR + ":" + Program.JAR.resolveSibling("lib/*"));
    assertThat(
            new Program(
                    Program.command(
                        "bash", script, Paths.get(Program.JAVA), "-cp", classPath, "kith.cli.Kith"))
                .exits(2))
        .contains("set LC_ALL=C.UTF-8");
  }

  private void assertRunsTheExample(Path home) throws Exception {
    Path elsewhere = Files.createDirectories(folder.resolve("some where else"));
    new Program(
            Program.command(
                    home.resolve("scripts/kith"),
                    "run",
                    home.resolve("examples/insurer/kith.yaml"),
                    "--output out")
                .directory(elsewhere.toFile()))
        .exits(0);
    assertSameResult(elsewhere.resolve("out"));
  }

  @Test
  void theReleaseArchiveRunsWhereverItIsUnpacked() throws Exception {
    Path home = Files.createDirectories(folder.resolve("un packed"));
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(Program.JAR.getParent(), "kith-*.tar.gz")) {
      new Program(
              Program.command(
                  "tar --strip-components=1 -xzf", Iterables.getOnlyElement(archives), "-C", home))
          .exits(0);
    }
    assertThat(home.resolve("oozie/deploy")).isExecutable();
    assertRunsTheExample(home);
  }

  /** A whole build is too slow for the everyday tests. */
  @org.junit.jupiter.api.Tag("cluster")
  @Test
  void aFreshCloneBuildsItselfAndRuns() throws Exception {
    Assumptions.assumeTrue(Files.exists(Program.ROOT.resolve(".git")), "not a git checkout");
    Path home = folder.resolve("a clone");
    new Program(Program.command("git clone -q", Program.ROOT.toUri(), home)).exits(0);
    assertRunsTheExample(home);
  }
}
