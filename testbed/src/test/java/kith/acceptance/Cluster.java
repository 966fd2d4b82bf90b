package kith.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** One real HDFS and YARN for a JVM's tests. Its containers see Hadoop's jars and nothing else. */
final class Cluster {
  private static final String QUICK_START =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

  /** Two test JVMs run side by side, each with a cluster of its own. */
  private static final String NAME = "cluster" + System.getProperty("kith.fork", "");

  /** The memory of the cluster's one machine. */
  static final int MEMORY_MB = 8192;

  private static Cluster shared;

  /**
   * Not in the checkout: HDFS, and the scripts that start containers, fail on a path with a space.
   */
  final java.nio.file.Path folder = Files.createTempDirectory("kith-" + NAME);

  final Configuration conf = new Configuration();

  /** As the user who runs Kith sees it. */
  final FileSystem fs;

  private final Setup setup;

  /** What sets a cluster apart from the plain one. */
  interface Setup {
    /** Comes before any daemon starts. */
    default void prepare(Configuration conf, java.nio.file.Path folder) throws Exception {}

    default UserGroupInformation user() throws IOException {
      return UserGroupInformation.getCurrentUser();
    }

    /** For the JVMs of clients and containers. */
    default String javaOptions() {
      return "";
    }
  }

  private final YarnClient yarn = YarnClient.createYarnClient();

  static Cluster get() throws Exception {
    return get(new Setup() {});
  }

  static synchronized Cluster get(Setup setup) throws Exception {
    if (shared == null) {
      shared = new Cluster(setup);
    }
    return shared;
  }

  private Cluster(Setup setup) throws Exception {
    this.setup = setup;
    System.setProperty("test.build.data", folder.toString());
    configure(linkHadoopJars());
    setup.prepare(conf, folder);
    // This reaches every container, Oozie's launchers too.
    conf.set(
        "yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS", QUICK_START + " " + setup.javaOptions());
    fs = startHdfs(conf, "hdfs");
    MiniMRYarnCluster mapReduce = new MiniMRYarnCluster(NAME + "-yarn");
    mapReduce.init(conf);
    mapReduce.start();
    mapReduce.getConfig().forEach(entry -> conf.set(entry.getKey(), entry.getValue()));
    conf.setBoolean("yarn.is.minicluster", false); // Else containers get this JVM's class path.
    writeSettings(folder.resolve("conf"));
    yarn.init(conf);
    yarn.start();
    // Containers would outlive this JVM.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
              FileUtil.fullyDelete(folder.toFile());
            }));
  }

  /** Everyone may write to its top folder, and to that of the users' homes. */
  FileSystem startHdfs(Configuration settings, String name) throws Exception {
    FileSystem asOwner =
        new MiniDFSCluster.Builder(settings, folder.resolve(name).toFile()).build().getFileSystem();
    for (String open : List.of("/", "/user", "/tmp", "/tmp/staging")) {
      asOwner.mkdirs(new Path(open));
      asOwner.setPermission(new Path(open), FsPermission.createImmutable((short) 01777));
    }
    return setup
        .user()
        .doAs(
            (java.security.PrivilegedExceptionAction<FileSystem>)
                () -> FileSystem.get(asOwner.getUri(), settings));
  }

  private String linkHadoopJars() throws IOException {
    java.nio.file.Path lib = Files.createDirectories(folder.resolve("lib"));
    for (java.nio.file.Path jar : classPath()) {
      if (jar.toString().endsWith(".jar")
          && !jar.toString()
              .matches(
                  ".*/(oozie|kith|testbed|openjpa|derby|xerces|xml-apis|quartz|assertj|junit|jasper|surefire)/.*")) {
        Files.createSymbolicLink(lib.resolve(jar.getFileName()), jar);
      }
    }
    return folder + "/doubles:" + lib + "/*";
  }

  static List<java.nio.file.Path> classPath() {
    return Splitter.on(File.pathSeparator)
        .omitEmptyStrings()
        .splitToList(System.getProperty("java.class.path"))
        .stream()
        .map(Paths::get)
        .toList();
  }

  private void configure(String hadoopJars) {
    String user = System.getProperty("user.name");
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("hadoop.proxyuser." + user + ".hosts", "*");
    conf.set("hadoop.proxyuser." + user + ".groups", "*");
    conf.set("yarn.application.classpath", hadoopJars);
    conf.set("mapreduce.application.classpath", hadoopJars);
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", MEMORY_MB);
    conf.setInt("yarn.scheduler.minimum-allocation-mb", 256);
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    conf.setFloat(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 100);
    conf.setInt("yarn.app.mapreduce.am.resource.mb", 512);
    conf.set("yarn.app.mapreduce.am.command-opts", "-Xmx400m");
    conf.set("yarn.app.mapreduce.am.staging-dir", "/tmp/staging");
    conf.setInt("mapreduce.map.memory.mb", 768);
    conf.setInt("mapreduce.reduce.memory.mb", 768);
    conf.setInt("mapreduce.task.io.sort.mb", 16);
    conf.setBoolean("mapreduce.map.speculative", false);
    conf.setBoolean("mapreduce.reduce.speculative", false);
    conf.setInt("mapreduce.client.submit.file.replication", 1);
  }

  void writeSettings(java.nio.file.Path into) throws IOException {
    Configuration own = new Configuration(false);
    Configuration defaults = new Configuration();
    conf.forEach(entry -> {
      if (!entry.getValue().equals(defaults.getRaw(entry.getKey()))
          && !entry.getValue().equals(defaults.get(entry.getKey()))) {
        own.set(entry.getKey(), entry.getValue());
      }
    });
    // Each of these files overrides its own defaults.
    for (String file : List.of("core-site.xml", "mapred-site.xml", "yarn-site.xml")) {
      try (OutputStream out = Files.newOutputStream(Files.createDirectories(into).resolve(file))) {
        own.writeXml(out);
      }
    }
  }

  /**
   * A JVM with the cluster's settings and Hadoop's jars, as the {@code hadoop} command starts one.
   */
  Object[] hadoop(String mainClass) {
    return new Object[] {
      Paths.get(Program.JAVA),
      QUICK_START,
      setup.javaOptions(),
      "-cp",
      new File(folder + "/conf:" + conf.get("yarn.application.classpath")),
      mainClass
    };
  }

  /** {@code hadoop jar kith.jar}. */
  Program kith(Object... args) throws IOException {
    return new Program(hadoopJar(args));
  }

  private ProcessBuilder hadoopJar(Object... args) {
    return Program.command(hadoop("org.apache.hadoop.util.RunJar"), Program.JAR, args);
  }

  /** The same by a user whose name is not that of the daemons' account. */
  Program kithAs(String user, Object... args) throws IOException {
    ProcessBuilder command = hadoopJar(args);
    command.environment().put("HADOOP_USER_NAME", user);
    return new Program(command);
  }

  void upload(java.nio.file.Path local, String target) throws IOException {
    fs.copyFromLocalFile(new Path(local.toUri()), new Path(target));
  }

  byte[] read(String file) throws IOException {
    try (InputStream in = fs.open(new Path(file))) {
      return in.readAllBytes();
    }
  }

  boolean has(String pattern) throws IOException {
    try {
      FileStatus[] found = fs.globStatus(new Path(pattern));
      return found != null && found.length > 0;
    } catch (FileNotFoundException changedMeanwhile) {
      return false;
    }
  }

  /** Nothing in a folder, nor the folder, is open to a group or to others. */
  void assertPrivate(String path) throws IOException {
    try {
      FileStatus status = fs.getFileStatus(new Path(path));
      assertThat(status.getPermission().toString()).as(path).endsWith("------");
      for (FileStatus entry :
          status.isDirectory() ? fs.listStatus(status.getPath()) : new FileStatus[0]) {
        assertPrivate(entry.getPath().toString());
      }
    } catch (FileNotFoundException movedMeanwhile) {
      // A running job renames its files.
    }
  }

  /** The file system as another user sees it. */
  FileSystem as(String user, String group) throws Exception {
    return UserGroupInformation.createUserForTesting(user, new String[] {group})
        .doAs((java.security.PrivilegedExceptionAction<FileSystem>) () -> FileSystem.get(conf));
  }

  void assertSameResult(String run, java.nio.file.Path embedded) throws IOException {
    List<String> files =
        List.of(
            embedded
                .toFile()
                .list((folder, name) -> name.endsWith(".csv") && !name.equals("rejects.csv")));
    assertThat(files).contains("members.csv", "communities.csv", "records.csv");
    for (String file : files) {
      try (InputStream found = fs.open(new Path(run, file));
          InputStream expected = Files.newInputStream(embedded.resolve(file))) {
        assertThat(org.apache.commons.io.IOUtils.contentEquals(found, expected))
            .as("the same %s", file)
            .isTrue();
      }
    }
    assertThat(has(run + "/_SUCCESS")).isTrue();
  }

  private List<ApplicationReport> runningApplications() throws Exception {
    return yarn.getApplications(
        EnumSet.complementOf(
            EnumSet.of(
                YarnApplicationState.FINISHED,
                YarnApplicationState.FAILED,
                YarnApplicationState.KILLED)));
  }

  /** Whether nothing runs, not even a launcher of Oozie's or a container that is being stopped. */
  boolean isIdle() throws Exception {
    return runningApplications().isEmpty()
        && yarn.getNodeReports().stream().allMatch(node -> node.getNumContainers() == 0);
  }

  /** Kith's jobs that have not ended. */
  List<ApplicationReport> runningJobs() throws Exception {
    return runningApplications().stream()
        .filter(job -> job.getName().startsWith("Kith: "))
        .toList();
  }

  ApplicationReport latestJob() throws Exception {
    return yarn.getApplications().stream()
        .filter(job -> job.getName().startsWith("Kith: "))
        .max(Comparator.comparing(ApplicationReport::getApplicationId))
        .orElseThrow();
  }

  /**
   * Kills the JVM of one task attempt of the latest job, such as {@code m_000001_0}, if it is up.
   */
  boolean killAttempt(String attempt) throws Exception {
    return kill(
        latestJob().getApplicationId().toString().replace("application", "attempt")
            + "_"
            + attempt);
  }

  boolean killApplicationMaster() {
    return kill("org.apache.hadoop.mapreduce.v2.app.MRAppMaster");
  }

  /** Among this cluster's processes. */
  private static boolean kill(String argument) {
    List<ProcessHandle> found =
        ProcessHandle.current()
            .descendants()
            .filter(process ->
                process.info().arguments().map(List::of).orElse(List.of()).contains(argument))
            .toList();
    found.forEach(ProcessHandle::destroyForcibly);
    return !found.isEmpty();
  }
}
