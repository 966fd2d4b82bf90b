package kith.cluster.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import kith.mapreduce.task.JobFailedException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooKeeper;
import org.slf4j.LoggerFactory;

/** A node of this run's own in a ZooKeeper that the user keeps. */
public final class UsersQuorum implements Quorum {
  private static final int SESSION_MILLIS = 30_000;

  private final String servers;
  private final String base;

  public UsersQuorum(String servers, String parent) throws IOException {
    this.servers = servers;
    this.base = CharMatcher.is('/').trimTrailingFrom(parent) + "/kith-" + UUID.randomUUID();
    try (ZooKeeper client = connect()) {
      client.create(
          base, new byte[0], ZooKeeperLogin.acl(ZooKeeperLogin.own()), CreateMode.PERSISTENT);
    } catch (KeeperException | InterruptedException e) {
      throw new JobFailedException(
          "cannot use the ZooKeeper of giraph.zkList, " + servers + ": " + e.getMessage());
    }
  }

  private ZooKeeper connect() throws IOException {
    CountDownLatch connected = new CountDownLatch(1);
    ZooKeeper client = new ZooKeeper(servers, SESSION_MILLIS, event -> connected.countDown());
    client.addAuthInfo("digest", ZooKeeperLogin.own().getBytes(UTF_8));
    // If no server answers in time, the first request says so.
    boolean unused =
        Uninterruptibles.awaitUninterruptibly(connected, Duration.ofMillis(SESSION_MILLIS));
    return client;
  }

  @Override
  public String servers() {
    return servers;
  }

  @Override
  public String base() {
    return base;
  }

  @Override
  public void close() throws IOException {
    try (ZooKeeper client = connect()) {
      ZKUtil.deleteRecursive(client, base);
    } catch (KeeperException | InterruptedException e) {
      LoggerFactory.getLogger(UsersQuorum.class).warn("Cannot remove {} from ZooKeeper", base, e);
    }
  }
}
