package kith.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.apache.oozie.local.LocalOozie;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The shipped workflow, coordinator, properties and deploy script, on a real Oozie engine with
 * Kerberos.
 */
class OozieIT {
  /** One JVM for each small job keeps the test short. Giraph still gets its own containers. */
  private static final String OPTIONS =
      "-D kith.lock.patience=5s -D kith.tasks=1 -D mapreduce.job.ubertask.enable=true -D mapreduce.map.memory.mb=512 -D mapreduce.reduce.memory.mb=512";

  @TempDir static java.nio.file.Path local;
  private static Cluster cluster;
  private static String nameNode;

  @BeforeAll
  static void start() throws Exception {
    cluster = SecureCluster.get();
    nameNode = cluster.fs.getUri().toString();
    startOozie(Files.createDirectories(cluster.folder.resolve("oozie")));

    writeTables();
    java.nio.file.Path bin = Files.createDirectories(local.resolve("bin"));
    String shell =
        Program.command(cluster.hadoop("org.apache.hadoop.fs.FsShell")).command().stream()
            .collect(joining("' '", "'", "'"));
    Files.setPosixFilePermissions(
        Files.writeString(bin.resolve("hadoop"), "#!/bin/sh\nshift\nexec " + shell + " \"$@\"\n"),
        PosixFilePermissions.fromString("rwx------"));
    ProcessBuilder deploy =
        Program.command(
            Program.ROOT.resolve("oozie/deploy"), "/apps/kith", local.resolve("kith.yaml"));
    deploy.environment().merge("PATH", bin.toString(), (old, first) -> first + ":" + old);
    new Program(SecureCluster.withTicket(deploy)).exits(0);
  }

  /**
   * Three circles of five with values of their own. Customer 4 is in two. Nine others have one
   * device. The people are matched.
   */
  private static void writeTables() throws IOException {
    StringBuilder edges = new StringBuilder("a,b\n");
    StringBuilder values = new StringBuilder("id,value\n");
    for (int first : List.of(0, 4, 9)) {
      for (int a = first; a < first + 5; a++) {
        values.append(a + ",x" + first + "\n" + a + ",y" + first + "\n");
        for (int b = first; b < a; b++) {
          edges.append(a + "," + b + "\n");
        }
      }
    }
    Files.writeString(local.resolve("e.csv"), edges);
    Files.copy(Program.PEOPLE.resolveSibling("people.csv"), local.resolve("people.csv"));
    Files.writeString(local.resolve("v.csv"), values);
    Files.writeString(
        local.resolve("d.csv"),
        IntStream.range(20, 29)
            .mapToObj(id -> id + ",one\n")
            .collect(joining("", "id,device\n", "")));
    Files.writeString(
        local.resolve("kith.yaml"),
        """
        tables: {e: e.csv, v: v.csv, d: d.csv, people: people.csv}
        links:
          e: {type: pairs, table: e, source: a, target: b}
          d: {table: d, customer: id, key: device}
          same: {type: match, table: people, customer: id, fields: {first_name: name, last_name: name, born: date, phone: phone}}
        attributes: {likes: {table: v, customer: id, value: value}}
        rings: {}
        """);
  }

  private static void uploadTables(String folder) throws IOException {
    for (String table : List.of("e.csv", "v.csv", "d.csv", "people.csv")) {
      cluster.upload(local.resolve(table), folder + "/" + table);
    }
  }

  private static void startOozie(java.nio.file.Path home) throws Exception {
    cluster.writeSettings(home.resolve("conf/hadoop-conf"));
    Files.createDirectories(home.resolve("conf/action-conf"));
    java.nio.file.Path launcher =
        Cluster.classPath().stream()
            .filter(jar -> jar.toString().contains("oozie-sharelib-oozie"))
            .findFirst()
            .orElseThrow();
    cluster.upload(launcher, "/share/lib/lib_20200101000000/oozie/launcher.jar");
    Configuration site = new Configuration(false);
    site.set("oozie.service.JPAService.create.db.schema", "true");
    site.set("oozie.service.JPAService.jdbc.url", "jdbc:derby:memory:oozie;create=true");
    site.set("oozie.service.WorkflowAppService.system.libpath", nameNode + "/share/lib");
    site.set("oozie.launcher.default.memory.mb", "512");
    site.set("oozie.service.HadoopAccessorService.kerberos.enabled", "true");
    site.set("oozie.service.HadoopAccessorService.keytab.file", SecureCluster.keytab().toString());
    site.set("oozie.service.HadoopAccessorService.kerberos.principal", SecureCluster.DAEMON);
    site.set("oozie.action.launcher.am.restart.kill.childjobs", "true");
    site.set("oozie.service.StatusTransitService.statusTransit.interval", "2");
    site.set("oozie.service.coord.input.check.requeue.interval", "1000");
    site.set("oozie.service.ActionCheckerService.action.check.interval", "2");
    site.set("oozie.service.ActionCheckerService.action.check.delay", "2");
    try (OutputStream out = Files.newOutputStream(home.resolve("conf/oozie-site.xml"))) {
      site.writeXml(out);
    }
    System.setProperty("oozie.home.dir", home.toString());
    System.setProperty("oozie.log4j.file", "log4j.properties");
    System.setProperty("derby.stream.error.file", home.resolve("derby.log").toString());
    LocalOozie.start();
  }

  @AfterAll
  static void stop() {
    LocalOozie.stop();
  }

  private static Properties properties() throws IOException {
    Properties properties = new Properties();
    try (InputStream in = Files.newInputStream(Program.ROOT.resolve("oozie/job.properties"))) {
      properties.load(in);
    }
    properties.putAll(
        Map.of(
            "user.name",
            SecureCluster.USER,
            "nameNode",
            nameNode,
            "resourceManager",
            cluster.conf.get("yarn.resourcemanager.address"),
            "options",
            OPTIONS,
            "algorithms",
            "auto,ppsoc",
            "retries",
            "1",
            "retryMinutes",
            "0",
            "start",
            "2016-01-31T02:00Z",
            "end",
            "2016-01-31T03:00Z"));
    properties.put("runtime", nameNode + SecureCluster.RUNTIME);
    properties.put("launcherQueue", "launchers");
    return properties;
  }

  private static WorkflowAction action(String workflow, String name) throws Exception {
    return LocalOozie.getClient().getJobInfo(workflow).getActions().stream()
        .filter(action -> action.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String errorsOf(String workflow) throws Exception {
    return LocalOozie.getClient().getJobInfo(workflow).getActions().stream()
        .map(action -> action.getName() + " " + action.getStatus() + " " + action.getErrorMessage())
        .collect(joining("; "));
  }

  @Test
  void theCoordinatorRunsANewExportAndARerunRepeatsOnlyWhatFailed() throws Exception {
    String results = "/data/kith/2016-01-31";
    Path obstacle = new Path(results, "ppsoc/members.csv");
    cluster.fs.create(obstacle).close();
    OozieClient coordinators = LocalOozie.getCoordClient();
    String coordinator = coordinators.run(properties());
    Callable<CoordinatorAction.Status> status =
        () -> {
          Thread.sleep(300);
          return coordinators.getCoordJobInfo(coordinator).getActions().stream()
              .map(CoordinatorAction::getStatus)
              .findFirst()
              .orElse(null);
        };
    Set<CoordinatorAction.Status> ended =
        Sets.newHashSet(
            CoordinatorAction.Status.KILLED,
            CoordinatorAction.Status.FAILED,
            CoordinatorAction.Status.SUCCEEDED);
    Program.await(
        "the wait for an export", () -> status.call() == CoordinatorAction.Status.WAITING);

    uploadTables("/data/exports/2016-01-31");
    cluster.fs.create(new Path("/data/exports/2016-01-31/_SUCCESS")).close();
    Program.await("the first run", () -> ended.contains(status.call()));
    String workflow = coordinators.getCoordJobInfo(coordinator).getActions().get(0).getExternalId();
    assertThat(action(workflow, "failed").getErrorMessage())
        .contains("ppsoc failed", "members.csv, which Kith did not write");
    assertThat(action(workflow, "ppsoc").getUserRetryCount()).isEqualTo(1);
    assertThat(cluster.has(results + "/_SUCCESS")).isFalse();
    String linking = action(workflow, "link").getExternalId();

    // Oozie kills the other branches after it has reported the failure. Until then they hold their
    // folders, and a rerun would rightly be refused.
    Program.await("the end of the other branches", cluster::isIdle);
    cluster.fs.delete(obstacle, false);
    coordinators.reRunCoord(coordinator, "action", "1", false, true, true, null);
    Program.await("the rerun", () -> ended.contains(status.call()));
    assertThat(status.call()).as(errorsOf(workflow)).isEqualTo(CoordinatorAction.Status.SUCCEEDED);
    assertThat(action(workflow, "link").getExternalId()).isEqualTo(linking);
    assertThat(cluster.has(results + "/_SUCCESS")).isTrue();
    for (String algorithm : List.of("auto", "ppsoc")) {
      Program.kith(
              "run",
              local.resolve("kith.yaml"),
              "--output",
              local.resolve(algorithm),
              "--algorithm",
              algorithm)
          .exits(0);
      cluster.assertSameResult(results + "/" + algorithm, local.resolve(algorithm));
    }
    assertThat(new String(cluster.read(results + "/auto/rings.csv"), UTF_8))
        .contains("9 customers share d");
    assertThat(Files.readAllLines(local.resolve("ppsoc/members.csv")))
        .filteredOn(row -> row.startsWith("4,"))
        .hasSize(2);
  }

  private static String startWorkflow(
      String output, String algorithms, String options, Map<String, String> more) throws Exception {
    uploadTables("/once");
    Properties properties = properties();
    properties.remove(OozieClient.COORDINATOR_APP_PATH);
    properties.putAll(
        Map.of(
            OozieClient.APP_PATH,
            nameNode + "/apps/kith",
            "tables",
            nameNode + "/once",
            "output",
            nameNode + output,
            "algorithms",
            algorithms,
            "options",
            options));
    properties.putAll(more);
    properties.values().removeIf(""::equals);
    return LocalOozie.getClient().run(properties);
  }

  @Test
  void killingTheWorkflowKillsItsJob() throws Exception {
    Program.await("an idle cluster", cluster::isIdle);
    // A task that wants the whole machine waits for ever, so the job cannot end before the kill.
    String workflow =
        startWorkflow(
            "/killed", "lpa", "-D mapreduce.map.memory.mb=" + Cluster.MEMORY_MB, Map.of());
    Program.await(
        "its job",
        () -> {
          assertThat(LocalOozie.getClient().getJobInfo(workflow).getStatus())
              .isIn(WorkflowJob.Status.PREP, WorkflowJob.Status.RUNNING);
          return !cluster.runningJobs().isEmpty();
        });
    LocalOozie.getClient().kill(workflow);
    Program.await("the job's end", () -> cluster.runningJobs().isEmpty());
    assertThat(cluster.latestJob().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.KILLED);
  }

  @Test
  void aMisspeltAlgorithmStopsTheWorkflow() throws Exception {
    String workflow = startWorkflow("/misspelt", "lpa,dbsacn", OPTIONS, Map.of());
    Program.await(
        "the kill node",
        () -> LocalOozie.getClient().getJobInfo(workflow).getStatus() == WorkflowJob.Status.KILLED);
    assertThat(action(workflow, "unknown-algorithm").getErrorMessage()).contains("dbsacn");
  }

  /** To get that far it needs the nodes' own Java, and a token for a second HDFS. */
  @Test
  void aLauncherThatKeepsItsOwnJobOutGivesUp() throws Exception {
    FileSystem warehouse = cluster.startHdfs(SecureCluster.settingsOfAnotherHdfs(), "warehouse");
    warehouse.copyFromLocalFile(new Path(local.toUri()), new Path("/tables"));
    java.nio.file.Path nodeJava =
        Files.createSymbolicLink(
            Paths.get(System.getenv("JAVA_HOME")), Paths.get(System.getProperty("java.home")));
    try {
      String workflow =
          startWorkflow(
              "/starved",
              "lpa",
              OPTIONS + " -D kith.queue.timeout=3s",
              Map.of(
                  "queueName",
                  "tight",
                  "launcherQueue",
                  "",
                  "runtime",
                  "",
                  "retries",
                  "0",
                  "tables",
                  warehouse.getUri() + "/tables",
                  "fileSystems",
                  warehouse.getUri().toString()));
      Program.await(
          "the kill node",
          () ->
              LocalOozie.getClient().getJobInfo(workflow).getStatus() == WorkflowJob.Status.KILLED);
      assertThat(action(workflow, "failed").getErrorMessage())
          .contains("did not start", "launcherQueue");
    } finally {
      Files.delete(nodeJava);
    }
  }
}
