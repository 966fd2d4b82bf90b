package kith.cluster.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.UUID;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.zookeeper.KithClientSocket;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;

/**
 * Keeps strangers out of Giraph's state. The driver makes up a password, which reaches its tasks
 * among the job's credentials and never in its settings, and every node admits only that password.
 */
final class ZooKeeperLogin {
  private static final Text ALIAS = new Text("kith.zookeeper");

  /** One for the JVM, because the settings that carry it are the JVM's. */
  private static final java.util.function.Supplier<String> OWN =
      Suppliers.memoize(() -> "kith:" + UUID.randomUUID());

  private ZooKeeperLogin() {}

  static String own() {
    return OWN.get();
  }

  static void addTo(Job job) {
    job.getCredentials().addSecretKey(ALIAS, own().getBytes(UTF_8));
  }

  static List<ACL> acl(String login) {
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
  static void useIn(JobContext task) {
    // The local runner passes no credentials on, and has no need to.
    String login =
        Embedded.isOn(task.getConfiguration())
            ? own()
            : new String(task.getCredentials().getSecretKey(ALIAS), UTF_8);
    KithClientSocket.install(login.getBytes(UTF_8));
    // Giraph gives this list to every node that it creates, and has no setting for another.
    ZooDefs.Ids.OPEN_ACL_UNSAFE.set(0, acl(login).get(0));
  }
}
