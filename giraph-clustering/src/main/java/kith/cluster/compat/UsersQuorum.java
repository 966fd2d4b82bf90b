package kith.cluster.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import kith.core.InputException;
import kith.mapreduce.task.JobFailedException;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KithClientSocket;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.ZKClientConfig;
import org.slf4j.LoggerFactory;

/** A node of one job's own in a ZooKeeper that the user keeps. */
public final class UsersQuorum implements Quorum {
  private static final int SESSION_MILLIS = 30_000;

  private final String servers;
  private final String base;

  private final JobAccess access;
  private final boolean overTls;

  public UsersQuorum(Configuration conf, JobAccess access) throws IOException {
    this.servers = GiraphConstants.ZOOKEEPER_LIST.get(conf);
    this.access = access;
    overTls = ZooKeeperTls.useSettings(conf);
    InputException.require(
        conf.get(ZKClientConfig.SECURE_CLIENT) != null
            || new ConnectStringParser(servers)
                .getServerAddresses().stream().allMatch(UsersQuorum::isLoopback),
        "the job's password would reach giraph.zkList in clear. Add -D "
            + ZKClientConfig.SECURE_CLIENT
            + "=true with the quorum's TLS ports, or =false to accept that, or leave giraph.zkList out");
    String parent = conf.get(GiraphConstants.BASE_ZNODE_KEY, "");
    this.base = CharMatcher.is('/').trimTrailingFrom(parent) + "/kith-" + UUID.randomUUID();
    try (ZooKeeper client = connect()) {
      client.create(base, new byte[0], access.acl(), CreateMode.PERSISTENT);
    } catch (KeeperException | InterruptedException e) {
      throw new JobFailedException(
          "cannot use the ZooKeeper of giraph.zkList, " + servers + ": " + e.getMessage());
    }
  }

  private static boolean isLoopback(InetSocketAddress server) {
    InetAddress address =
        new InetSocketAddress(server.getHostString(), server.getPort()).getAddress();
    return address != null && address.isLoopbackAddress();
  }

  private ZooKeeper connect() throws IOException {
    KithClientSocket.install(access.login().getBytes(UTF_8), overTls);
    CountDownLatch connected = new CountDownLatch(1);
    ZooKeeper client = new ZooKeeper(servers, SESSION_MILLIS, event -> connected.countDown());

    // If no server answers in time, the first request says so.
    boolean unused =
        Uninterruptibles.awaitUninterruptibly(connected, Duration.ofMillis(SESSION_MILLIS));
    return client;
  }

  @Override
  public void addTo(Configuration job) {
    job.set(GiraphConstants.BASE_ZNODE_KEY, base);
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
