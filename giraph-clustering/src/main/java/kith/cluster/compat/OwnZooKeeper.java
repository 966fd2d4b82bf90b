package kith.cluster.compat;

import com.google.common.net.HostAndPort;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.FinalRequestProcessor;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.PrepRequestProcessor;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * A ZooKeeper in the driver, for one run's Giraph jobs. Giraph's own does not link against the
 * version that Hadoop ships, and listens on every interface.
 */
public final class OwnZooKeeper implements Quorum {
  private static final int TICK_MILLIS = 2000;
  private static final int MAX_SESSION_MILLIS = 15 * 60 * 1000;

  private final ZooKeeperServer server;
  private final ServerCnxnFactory connections;
  private final InetAddress address;

  public OwnZooKeeper(File folder, InetAddress address) throws IOException {
    this.address = address;
    System.setProperty("zookeeper.nio.numWorkerThreads", "0");
    System.setProperty("zookeeper.maxCnxns", "0");
    System.setProperty("zookeeper.digest.enabled", "false");
    server = new InMemoryServer(folder);
    server.setMaxSessionTimeout(MAX_SESSION_MILLIS);
    connections = new NIOServerCnxnFactory();
    connections.configure(new InetSocketAddress(address, 0), 0);
    try {
      server.startdata();
      server.getZKDatabase().getDataTree().setACL("/", ZooKeeperLogin.acl(ZooKeeperLogin.own()), 0);
      connections.startup(server);
    } catch (InterruptedException | KeeperException e) {
      throw new IOException("cannot start ZooKeeper", e);
    }
  }

  @Override
  public String servers() {
    return HostAndPort.fromParts(address.getHostAddress(), connections.getLocalPort()).toString();
  }

  @Override
  public void close() throws IOException {
    connections.shutdown();
    server.getTxnLogFactory().close();
  }

  /**
   * Answers each request on the thread that read it. A superstep is some eighty requests in a row,
   * and the usual four hand-overs for each exist to write a log that a server of one run has no use
   * for.
   */
  private static final class InMemoryServer extends ZooKeeperServer {
    InMemoryServer(File folder) throws IOException {
      super(folder, folder, TICK_MILLIS);
    }

    @Override
    protected void setupRequestProcessors() {
      firstProcessor =
          new PrepRequestProcessor(this, new FinalRequestProcessor(this)) {
            @Override
            public synchronized void processRequest(Request request) {
              try {
                pRequest(request);
              } catch (RequestProcessorException e) {
                throw new IllegalStateException(e);
              }
            }
          };
    }

    @Override
    public void enqueueRequest(Request request) {
      submitRequestNow(request);
    }

    @Override
    protected void registerJMX() {}
  }
}
