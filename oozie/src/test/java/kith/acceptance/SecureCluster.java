package kith.acceptance;

import java.io.File;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A cluster as firms have them: with Kerberos, with little room for application masters, and
 * without Java 17 on its nodes.
 */
final class SecureCluster implements Cluster.Setup {
  static final String USER = "analyst";
  static final String DAEMON = "hadoop/localhost@EXAMPLE.COM";
  static final String RUNTIME = "/apps/runtime.tar.gz";

  private static final String PASSWORD = "only for this test";
  private static final SecureCluster SETUP = new SecureCluster();

  private org.apache.hadoop.minikdc.MiniKdc kdc;
  private java.nio.file.Path folder;
  private UserGroupInformation user;
  private Configuration beforeAnyDaemon;

  static synchronized Cluster get() throws Exception {
    Cluster cluster = Cluster.get(SETUP);
    if (!cluster.has(RUNTIME)) {
      stopIdleLoop();
      java.nio.file.Path runtime = cluster.folder.resolve("runtime.tar.gz");
      new Program(Program.command(Program.ROOT.resolve("scripts/runtime"), runtime)).exits(0);
      cluster.upload(runtime, RUNTIME);
    }
    return cluster;
  }

  /**
   * One thread of this ResourceManager spins without a pause, and takes a whole core (YARN-11178).
   * It only times out renewals of tokens.
   */
  @SuppressWarnings({"deprecation", "removal"})
  private static void stopIdleLoop() {
    Thread.getAllStackTraces()
        .forEach((thread, frames) -> {
          if (Arrays.toString(frames).contains("DelegationTokenRenewerPoolTracker")) {
            thread.stop();
          }
        });
  }

  static Configuration settingsOfAnotherHdfs() {
    return new Configuration(SETUP.beforeAnyDaemon);
  }

  static java.nio.file.Path keytab() {
    return SETUP.folder.resolve("daemons.keytab");
  }

  static UserGroupInformation analyst() {
    return SETUP.user;
  }

  /** A command as after {@code kinit}. */
  static ProcessBuilder withTicket(ProcessBuilder command) {
    command.environment().put("KRB5CCNAME", SETUP.ticket());
    return command;
  }

  private String ticket() {
    return folder.resolve("ticket").toString();
  }

  @Override
  public void prepare(Configuration conf, java.nio.file.Path clusterFolder) throws Exception {
    folder = clusterFolder;
    startKdc();
    conf.set("hadoop.security.authentication", "kerberos");
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      conf.set(daemon + ".kerberos.principal", DAEMON);
      conf.set(daemon + ".keytab.file", keytab().toString());
    }
    for (String daemon :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      conf.set(daemon + ".principal", DAEMON);
      conf.set(daemon + ".keytab", keytab().toString());
    }
    conf.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
    conf.set("dfs.web.authentication.kerberos.keytab", keytab().toString());
    conf.setBoolean("dfs.block.access.token.enable", true);
    conf.setBoolean("ignore.secure.ports.for.testing", true);

    conf.set("hadoop.proxyuser.hadoop.hosts", "*");
    conf.set("hadoop.proxyuser.hadoop.groups", "*");
    divideQueues(conf);
    beforeAnyDaemon = new Configuration(conf);

    String standIn = "org/apache/hadoop/io/SecureIOUtils.class";
    org.apache.commons.io.FileUtils.copyFile(
        new File("target/test-classes", standIn),
        folder.resolve("doubles").resolve(standIn).toFile());
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(DAEMON, keytab().toString());
    user = UserGroupInformation.getUGIFromTicketCache(ticket(), USER);
  }

  private void startKdc() throws Exception {
    kdc =
        new org.apache.hadoop.minikdc.MiniKdc(
            org.apache.hadoop.minikdc.MiniKdc.createConf(),
            Files.createDirectories(folder.resolve("kdc")).toFile());
    kdc.start();
    kdc.createPrincipal(keytab().toFile(), "hadoop/localhost", "HTTP/localhost");
    kdc.createPrincipal(USER, PASSWORD);
    var client =
        ((org.apache.kerby.kerberos.kerb.server.SimpleKdcServer)
                FieldUtils.readField(kdc, "simpleKdc", true))
            .getKrbClient();
    client.storeTicket(client.requestTgt(USER + "@EXAMPLE.COM", PASSWORD), new File(ticket()));
  }

  /** The queue "tight" has room for one application master, and the other two for two each. */
  private static void divideQueues(Configuration conf) {
    String root = "yarn.scheduler.capacity.root.";
    conf.set(root + "queues", "default,launchers,tight");
    Map.of("default", 60, "launchers", 30, "tight", 10)
        .forEach((queue, capacity) -> {
          conf.setInt(root + queue + ".capacity", capacity);
          conf.setInt(root + queue + ".maximum-capacity", 100);
          conf.setInt(root + queue + ".user-limit-factor", 10);
          conf.setFloat(
              root + queue + ".maximum-am-resource-percent",
              queue.equals("tight") ? 0.01f : 1024f / Cluster.MEMORY_MB);
        });
  }

  @Override
  public UserGroupInformation user() {
    return user;
  }

  @Override
  public String javaOptions() {
    return "-Djava.security.krb5.conf=" + kdc.getKrb5conf();
  }
}
