package kith.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Stopwatch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar through {@code RunJar} on HDFS and YARN, with faults along the way. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@org.junit.jupiter.api.Tag("cluster")
class HadoopJarIT {
  private static final String CONFIG = "/example/kith.yaml";

  /**
   * As where no cluster is set up. The stages that another test runs on YARN take seconds this way.
   */
  private static final String LOCAL_MODE = "-D mapreduce.framework.name=local";

  @TempDir static java.nio.file.Path embedded;
  private static Cluster cluster;

  @BeforeAll
  static void start() throws Exception {
    cluster = Cluster.get();
    cluster.upload(Program.EXAMPLE.getParent(), "/example");
    for (String algorithm : List.of("lpa", "leiden", "dbscan")) {
      Program.kith(
              "run",
              Program.EXAMPLE,
              "--output",
              embedded.resolve(algorithm),
              "--algorithm",
              algorithm)
          .exits(0);
    }
  }

  @Test
  @Order(1)
  void killedAttemptsAndAKilledWorkerChangeNothing() throws Exception {
    try (Program run =
        cluster.kith(
            "run",
            CONFIG,
            "--output /lpa --workers 2 -D giraph.checkpointFrequency=2 -D mapreduce.job.queuename=default")) {
      run.prints("resolving persons");
      run.reaches("a job", () -> !cluster.runningJobs().isEmpty());
      run.reaches("a mapper", () -> cluster.killAttempt("m_000000_0"));
      run.reaches(
          "a reducer's first file",
          () ->
              cluster.has("/lpa/.kith/scratch/*/*/output/_temporary/*/_temporary/*_r_000001_0/*"));
      assertThat(cluster.killAttempt("r_000001_0")).isTrue();
      cluster.assertPrivate("/lpa");

      run.prints("clustering");
      run.reaches("a checkpoint", () -> cluster.has("/lpa/.kith/scratch/*/*/6.finalized"));
      assertThat(cluster.killAttempt("m_000002_0")).isTrue();
      assertThat(run.exits(0))
          .containsPattern("attempt 2 from superstep [1-9]")
          .doesNotContain("attempt 3");
    }
    cluster.assertSameResult("/lpa", embedded.resolve("lpa"));
    JsonNode summary = new ObjectMapper().readTree(cluster.read("/lpa/summary.json"));
    assertThat(summary.at("/cluster/workers").asInt()).isEqualTo(2);
    assertThat(summary.at("/link/part_sizes")).hasSize(2);
    assertThat(cluster.has("/lpa/.kith/scratch")).isFalse();
    cluster.assertPrivate("/lpa");
  }

  /** On Java 25 a new thread does not act as the user of the one that started it. */
  @Test
  void everyThreadActsAsTheUserWhoSubmitted() throws Exception {
    cluster.upload(embedded.resolve("lpa"), "/open");
    cluster
        .kithAs("kim", "cluster", CONFIG, "--network /open --output /kim -D kith.giraph.attempts=1")
        .exits(0);
    assertThat(cluster.fs.listStatus(new Path("/kim/memberships")))
        .extracting(file -> file.getOwner())
        .containsOnly("kim");
  }

  @Test
  @Order(3)
  void aRunOnHdfsIsServedAndTakesVerdicts() throws Exception {
    try (Program served = cluster.kith("serve /lpa")) {
      assertThat(served.ask("search?", "text=9999000000599603")).contains("C0001");
      assertThat(served.ask("customer?id=C1997", "")).contains("in its core");
      assertThat(served.ask("verdict?", "verdict=cleared&customer=C0001&note=seen"))
          .isEqualTo("{}");
      assertThat(served.ask("verdicts?", "")).contains("seen");
    }
    cluster.assertPrivate("/lpa");
  }

  @Test
  @Order(2)
  void aKilledDriverIsResumedOnceItsLockHasLapsed() throws Exception {
    String command =
        "run "
            + CONFIG
            + " --network /lpa --output /dbscan --algorithm dbscan --workers 2 --resume --share-with analysts -D kith.lock.patience=5s";
    try (Program run = cluster.kith(command)) {
      run.prints("clustering");
      assertThat(cluster.kith(command).exits(2)).contains("in use by another run");
      run.prints("listing shared keys");
      run.reaches("the job", () -> cluster.latestJob().getName().contains("listing shared keys"));
      run.kill();
    }
    assertThat(cluster.has("/dbscan/_SUCCESS")).isFalse();
    assertThat(cluster.kith(command, LOCAL_MODE).exits(0))
        .containsPattern("cluster +unchanged, reused");
    cluster.assertSameResult("/dbscan", embedded.resolve("dbscan"));
    FileSystem analyst = cluster.as("ann", "analysts");
    assertThat(analyst.open(new Path("/dbscan/members.csv"))).isNotEmpty();
    assertThatThrownBy(() -> analyst.listStatus(new Path("/dbscan/.kith")))
        .isInstanceOf(AccessControlException.class);
    assertThatThrownBy(() -> cluster.as("eve", "others").open(new Path("/dbscan/members.csv")))
        .isInstanceOf(AccessControlException.class);
  }

  /** Small buckets make it take several rounds to bring the matched records together. */
  @Test
  @Order(2)
  void matchingGivesTheEmbeddedBytes() throws Exception {
    java.nio.file.Path expected = embedded.resolve("people");
    Program.kith("run", Program.PEOPLE, "--output", expected).exits(0);
    cluster.upload(Program.PEOPLE.getParent(), "/people");
    cluster.kith("link /people/kith.yaml --output /matched -D kith.bucket.bytes=10000").exits(0);
    assertThat(
            cluster.kith("run /people/kith.yaml --output /matched --resume", LOCAL_MODE).exits(0))
        .containsPattern("link +unchanged, reused");
    cluster.assertSameResult("/matched", expected);
    assertThat(expected.resolve("match-model.json"))
        .hasBinaryContent(cluster.read("/matched/match-model.json"));
  }

  /** The secret reaches the tasks among the job's credentials. */
  @Test
  @Order(2)
  void anonymizeReadsEveryCodecAndGivesTheEmbeddedCopy() throws Exception {
    java.nio.file.Path local = Files.createDirectories(embedded.resolve("codecs"));
    org.apache.commons.io.FileUtils.copyDirectory(
        new File("src/test/resources/formats/codecs"), local.resolve("t").toFile());
    Files.writeString(
        local.resolve("kith.yaml"), "tables: {t: t}\nlinks: {l: {table: t, customer: id, key: k}}");
    Files.writeString(local.resolve("key"), "a secret of enough bytes");
    cluster.upload(local, "/codecs");
    cluster
        .kith("anonymize /codecs/kith.yaml --key-file /codecs/key --output /copy -D kith.tasks=1")
        .exits(0);
    Program.kith(
            "anonymize",
            local.resolve("kith.yaml"),
            "--key-file",
            local.resolve("key"),
            "--output",
            local.resolve("copy"))
        .exits(0);
    assertThat(local.resolve("copy/link-1-l/part-0.csv"))
        .hasBinaryContent(cluster.read("/copy/link-1-l/part-0.csv"));
  }

  @Test
  @Order(2)
  void strangersAtTheJobsPortsChangeNothing() throws Exception {
    Stranger stranger = new Stranger(embedded);
    try (Program run =
        cluster.kith(
            "cluster",
            CONFIG,
            "--network /lpa --output /pestered --workers 2 --algorithm leiden",
            stranger.options())) {
      assertThat(stranger.pester(run)).isEqualTo(4);
      assertThat(run.exits(0)).doesNotContain("attempt 2");
    }
    cluster.kith("profile", CONFIG, "--output /pestered", LOCAL_MODE).exits(0);
    cluster.assertSameResult("/pestered", embedded.resolve("leiden"));
  }

  /** HDFS chains the tasks' fragments, and the checksum of the whole is computed from theirs. */
  @Test
  @Order(2)
  void joinedFilesAreWhole() throws Exception {
    assertThat(cluster.kith("run", CONFIG, "--output /lpa --workers 2 --resume").exits(0))
        .containsPattern("profile +unchanged, reused");
    cluster.kith("export /lpa --to /edges.csv").exits(0);
    Program.kith("export", embedded.resolve("lpa"), "--to", embedded.resolve("edges.csv")).exits(0);
    assertThat(new String(cluster.read("/edges.csv"), UTF_8).lines().sorted().toList())
        .isEqualTo(Files.readString(embedded.resolve("edges.csv")).lines().sorted().toList());
  }

  /** With all in one bucket, these 17 million pairs do not fit in the cluster's usual heap. */
  @Test
  @Order(3)
  void aJobThatRunsOutOfMemoryGetsMore() throws Exception {
    java.nio.file.Path local = Files.createDirectories(embedded.resolve("crowd"));
    Files.writeString(
        local.resolve("t.csv"),
        IntStream.range(0, 1_200_000)
            .mapToObj(row -> row % 30 + ",k" + row / 30)
            .collect(joining("\n", "id,key\n", "")));
    Files.writeString(
        local.resolve("kith.yaml"),
        "tables: {t: t.csv}\nlinks: {l: {table: t, customer: id, key: key}}");
    cluster.upload(local, "/crowd");
    cluster
        .kith(
            "link /crowd/kith.yaml --output /grown -D kith.bigKeyThreshold=32 -D kith.tasks=1 -D kith.bucket.bytes=1g -D mapreduce.task.io.sort.mb=100")
        .exits(0);
    assertThat(new String(cluster.read("/grown/kith.log"), UTF_8))
        .contains("ran out of memory with a heap of 614 MB; trying again with more");
    assertThat(
            new ObjectMapper().readTree(cluster.read("/grown/summary.json")).get("edges").asInt())
        .isEqualTo(30 * 29 / 2);
  }

  @Test
  @Order(3)
  void aDeadApplicationMasterIsNamed() throws Exception {
    Program.await("an idle cluster", cluster::isIdle);
    try (Program run =
        cluster.kith("link", CONFIG, "--output /orphaned -D mapreduce.am.max-attempts=1")) {
      run.reaches("its master", cluster::killApplicationMaster);
      assertThat(run.exits(1)).contains("application master died", "--resume", "yarn logs");
    }
  }

  @Test
  @Order(3)
  void aQueueTooSmallForAllWorkersIsReported() throws Exception {
    Program run =
        cluster.kith(
            "cluster",
            CONFIG,
            "--network /lpa --output /crowded --workers 2 -D mapreduce.map.memory.mb=4000 -D kith.giraph.startTimeout=4s");
    assertThat(run.exits(2)).containsPattern("started only [01] of the 3 containers");
    Program.await("the job's end", () -> cluster.runningJobs().isEmpty());
  }

  @Test
  @Order(4)
  void stoppingTheDriverKillsItsJob() throws Exception {
    Program.await("an idle cluster", cluster::isIdle);
    try (Program run = cluster.kith("run", CONFIG, "--output /stopped")) {
      run.reaches("its job", () -> !cluster.runningJobs().isEmpty());
      run.terminate();
      run.exits(143);
    }
    Program.await("the job's end", () -> cluster.runningJobs().isEmpty());
    assertThat(cluster.latestJob().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.KILLED);
    assertThat(cluster.has("/stopped/.kith/lock")).isFalse();
  }

  /**
   * Run with {@code -Dit.test=HadoopJarIT -Dkith.large=FOLDER} to take the tables, kith.yaml and
   * truth.csv of a folder through the cluster, in small heaps.
   */
  @Test
  @Order(5)
  @EnabledIfSystemProperty(named = "kith.large", matches = ".+")
  void aLargeInputGivesTheEmbeddedFiles() throws Exception {
    java.nio.file.Path folder = Paths.get(System.getProperty("kith.large"));
    cluster.upload(folder, "/large");
    java.nio.file.Path first = embedded.resolve("first");
    java.nio.file.Path second = embedded.resolve("second");
    Program.kith("run", folder.resolve("kith.yaml"), "--output", first, "--to 2016-06-25").exits(0);
    Program.kith("run", folder.resolve("kith.yaml"), "--output", second, "--previous", first)
        .exits(0);
    cluster.upload(first, "/first");
    for (String command :
        List.of(
            "run /large/kith.yaml --output /second --previous /first",
            "evaluate /large/kith.yaml --output /second --truth /large/truth.csv",
            "export /second --keys --force --to /second.csv")) {
      Stopwatch watch = Stopwatch.createStarted();
      System.out.println(
          cluster
                  .kith(
                      command,
                      "-D mapreduce.map.java.opts=-Xmx512m -D mapreduce.reduce.java.opts=-Xmx512m -D mapreduce.task.io.sort.mb=100")
                  .exits(0)
              + watch);
    }
    cluster.assertSameResult("/second", second);
  }
}
