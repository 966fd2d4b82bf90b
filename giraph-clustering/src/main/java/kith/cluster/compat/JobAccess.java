package kith.cluster.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.Serializable;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import kith.cluster.security.ChannelGuard;
import kith.cluster.security.JobKey;
import kith.core.storage.Serialized;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Secret;
import org.apache.giraph.utils.PipelineUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.zookeeper.KithClientSocket;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Keeps strangers out of one Giraph job. The driver makes up a password and a key, which reach its
 * tasks among the job's credentials and never in its settings. Every ZooKeeper node admits only
 * that password, and every channel only that key.
 *
 * @param key null where TLS is off
 */
public record JobAccess(String login, @Nullable JobKey key) implements Serializable {
  /** The Hadoop setting that turns TLS on or off. */
  static final String TLS = "kith.giraph.tls";

  private static final String SECRET = "kith.giraph.secret";

  /** Jobs in the driver's JVM share one, because the settings that carry it are the JVM's. */
  private static final String IN_PROCESS = newLogin();

  public static JobAccess generate(Configuration conf) {
    boolean embedded = Embedded.isOn(conf);
    return new JobAccess(
        embedded ? IN_PROCESS : newLogin(),
        conf.getBoolean(TLS, !embedded) ? JobKey.generate() : null);
  }

  private static String newLogin() {
    return "kith:" + UUID.randomUUID();
  }

  void addTo(Job job) throws IOException {
    Secret secret = Secret.of(Serialized.toBytes(this));
    secret.addTo(job);
    job.getConfiguration().set(SECRET, secret.alias());
  }

  static JobAccess of(JobContext task) throws IOException {
    return Serialized.fromBytes(
        new Secret(task.getConfiguration().get(SECRET)).reveal(task), JobAccess.class);
  }

  List<ACL> acl() {
    try {
      return Lists.newArrayList(
          new ACL(
              ZooDefs.Perms.ALL,
              new Id("digest", DigestAuthenticationProvider.generateDigest(login))));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Call this in a task before Giraph starts. */
  void install(Configuration conf) {
    SSLContext tls = key == null ? null : key.context();
    PipelineUtils.install(
        tls == null ? new ChannelGuard.Password(login) : new ChannelGuard.Tls(tls));
    boolean ownQuorum = conf.getBoolean(OwnZooKeeper.IN_USE, false);
    if (ownQuorum && tls != null) {
      ZooKeeperTls.useJobKey(tls);
    }
    KithClientSocket.install(
        login.getBytes(UTF_8), ownQuorum ? tls != null : ZooKeeperTls.useSettings(conf));
    // Giraph gives this list to every node that it creates, and has no setting for another.
    ZooDefs.Ids.OPEN_ACL_UNSAFE.set(0, acl().get(0));
  }

  @Override
  public String toString() {
    return "JobAccess";
  }
}
