package kith.cluster.giraph;

import com.google.common.net.HostAndPort;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * A ZooKeeper in the driver, for one run's Giraph jobs. Giraph's own does not link against the
 * version that Hadoop ships, and listens on every interface.
 */
final class OwnZooKeeper implements Closeable {
  private static final int TICK_MILLIS = 2000;
  private static final int MAX_SESSION_MILLIS = 15 * 60 * 1000;

  private final ZooKeeperServer server;
  private final ServerCnxnFactory connections;
  private final InetAddress address;

  OwnZooKeeper(File folder, InetAddress address) throws IOException, InterruptedException {
    this.address = address;
    // The state dies with the run, so it need not reach the disk.
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    System.setProperty("zookeeper.maxCnxns", "0");
    System.setProperty("zookeeper.digest.enabled", "false");
    server = new ZooKeeperServer(folder, folder, TICK_MILLIS);
    server.setMaxSessionTimeout(MAX_SESSION_MILLIS);
    connections = new NIOServerCnxnFactory();
    connections.configure(new InetSocketAddress(address, 0), 0);
    connections.startup(server);
  }

  String hostAndPort() {
    return HostAndPort.fromParts(address.getHostAddress(), connections.getLocalPort()).toString();
  }

  @Override
  public void close() throws IOException {
    connections.shutdown();
    server.getTxnLogFactory().close();
  }
}
