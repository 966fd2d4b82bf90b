package kith.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.v2.api.HSClientProtocol;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hadoop jar} on an older Hadoop with Kerberos. */
class KerberosIT {
  private static final String RUNTIME = "--runtime " + SecureCluster.RUNTIME;
  private static final String SMALL_JOBS =
      "-D kith.tasks=1 -D mapreduce.job.ubertask.enable=true -D mapreduce.map.memory.mb=512 -D mapreduce.reduce.memory.mb=512";

  @TempDir static java.nio.file.Path local;
  private static Cluster cluster;

  @BeforeAll
  static void start() throws Exception {
    cluster = SecureCluster.get();
    Files.writeString(
        local.resolve("cards.csv"),
        IntStream.range(0, 90)
            .mapToObj(id -> id + ",card" + id / 3 + "\n")
            .collect(joining("", "id,card\n", "")));
    Files.writeString(
        local.resolve("kith.yaml"),
        "tables: {cards: cards.csv}\nlinks: {card: {table: cards, customer: id, key: card}}\n");
    cluster.upload(local, "/cards");
    Program.kith("run", local.resolve("kith.yaml"), "--output", local.resolve("expected")).exits(0);
  }

  private static ProcessBuilder kith(Object... args) {
    return Program.command(cluster.hadoop("org.apache.hadoop.util.RunJar"), Program.JAR, args);
  }

  @Test
  void withoutATicketItSaysToGetOne() throws Exception {
    ProcessBuilder command = kith("run /cards/kith.yaml --output /refused");
    command.environment().put("KRB5CCNAME", local.resolve("none").toString());
    assertThat(new Program(command).exits(1)).contains("run `kinit`").doesNotContain("\tat ");
  }

  @Test
  void withoutARuntimeItSaysToShipOne() throws Exception {
    assertThat(
            new Program(SecureCluster.withTicket(kith("link /cards/kith.yaml --output /no-java")))
                .exits(1))
        .contains("needs Java 17", "--runtime");
  }

  /**
   * A ticket links tables from a second HDFS, tokens alone cluster them, and local mode profiles
   * them.
   */
  @Test
  void aTicketOrTokensGiveTheEmbeddedBytes() throws Exception {
    FileSystem second = cluster.startHdfs(SecureCluster.settingsOfAnotherHdfs(), "second-hdfs");
    second.copyFromLocalFile(
        new Path(local.resolve("cards.csv").toUri()), new Path("/tables/cards.csv"));
    String run = "/cards/kith.yaml --output /run ";
    new Program(
            SecureCluster.withTicket(
                kith("link", run, "--tables " + second.getUri() + "/tables", RUNTIME)))
        .exits(0);

    ProcessBuilder withTokens = kith("cluster", run, RUNTIME, SMALL_JOBS);
    withTokens.environment().put("KRB5CCNAME", local.resolve("none").toString());
    withTokens
        .environment()
        .put(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION, tokens().toString());
    new Program(withTokens).exits(0);

    new Program(SecureCluster.withTicket(kith("profile", run, "-D mapreduce.framework.name=local")))
        .exits(0);
    cluster.assertSameResult("/run", local.resolve("expected"));
  }

  /**
   * Those that a scheduler gives to a launcher: of HDFS, the ResourceManager and the history
   * server.
   */
  private static java.nio.file.Path tokens() throws Exception {
    org.apache.hadoop.security.Credentials tokens = new org.apache.hadoop.security.Credentials();
    SecureCluster.analyst()
        .doAs(
            (java.security.PrivilegedExceptionAction<Void>)
                () -> {
                  cluster.fs.addDelegationTokens("hadoop", tokens);
                  Text renewer = new Text("hadoop");
                  var ofYarn =
                      new org.apache.hadoop.mapreduce.Cluster(cluster.conf)
                          .getDelegationToken(renewer);
                  tokens.addToken(ofYarn.getService(), ofYarn);
                  var history =
                      (HSClientProtocol)
                          YarnRPC.create(cluster.conf)
                              .getProxy(
                                  HSClientProtocol.class,
                                  NetUtils.createSocketAddr(
                                      cluster.conf.get("mapreduce.jobhistory.address")),
                                  cluster.conf);
                  var request =
                      org.apache.hadoop.yarn.util.Records.newRecord(
                          org.apache.hadoop.mapreduce.v2.api.protocolrecords
                              .GetDelegationTokenRequest.class);
                  request.setRenewer(renewer.toString());
                  var ofHistory =
                      org.apache.hadoop.yarn.util.ConverterUtils.convertFromYarn(
                          history.getDelegationToken(request).getDelegationToken(),
                          history.getConnectAddress());
                  tokens.addToken(ofHistory.getService(), ofHistory);
                  return null;
                });
    java.nio.file.Path file = local.resolve("tokens");
    tokens.writeTokenStorageFile(new Path(file.toUri()), cluster.conf);
    return file;
  }
}
