package kith.cluster.compat;

import com.google.common.net.HostAndPort;
import io.netty.util.concurrent.EventExecutor;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import kith.cluster.security.JobKey;
import kith.core.InputException;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.FinalRequestProcessor;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.PrepRequestProcessor;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.jspecify.annotations.Nullable;

/**
 * A ZooKeeper in the driver, for one Giraph job. Giraph's own does not link against today's
 * ZooKeeper, and listens on every interface.
 */
public final class OwnZooKeeper implements Quorum {
  /** Tells a job's tasks that their ZooKeeper is this one. */
  static final String IN_USE = "kith.zookeeper.own";

  private static final String HOST = "kith.zookeeper.host";
  private static final String PORTS = "kith.zookeeper.ports";
  private static final int TICK_MILLIS = 2000;
  private static final int MAX_SESSION_MILLIS = 15 * 60 * 1000;

  private final ZooKeeperServer server;
  private final ServerCnxnFactory connections;
  private final String host;

  public OwnZooKeeper(Configuration conf, File folder, JobAccess access) throws IOException {
    String named = conf.getTrimmed(HOST, "");
    host = named.isEmpty() ? TaskHost.find(conf).getHostAddress() : named;
    System.setProperty("zookeeper.nio.numWorkerThreads", "0");
    System.setProperty("zookeeper.maxCnxns", "0");
    System.setProperty("zookeeper.digest.enabled", "false");
    server = new InMemoryServer(folder);
    server.setMaxSessionTimeout(MAX_SESSION_MILLIS);
    JobKey key = access.key();
    if (key != null) {
      ZooKeeperTls.useJobKey(key.context());
      ZooKeeperTls.admitCheckedClients();
    }
    // The name that was given may mean another address here than on the nodes.
    InetAddress address = named.isEmpty() ? InetAddress.getByName(host) : null;
    connections = listen(address, PortRange.of(conf, PORTS), key != null);
    try {
      server.startdata();
      server.getZKDatabase().getDataTree().setACL("/", access.acl(), 0);
      connections.setZooKeeperServer(server);
      server.startup();
    } catch (InterruptedException | KeeperException e) {
      throw new IOException("cannot start ZooKeeper", e);
    }
  }

  private static ServerCnxnFactory listen(
      @Nullable InetAddress address, PortRange ports, boolean overTls) throws IOException {
    int start = ThreadLocalRandom.current().nextInt(ports.size());
    for (int tried = 0; tried < ports.size(); tried++) {
      InetSocketAddress wanted =
          new InetSocketAddress(address, ports.first() + (start + tried) % ports.size());
      ServerCnxnFactory factory = overTls ? nettyFactory() : new NIOServerCnxnFactory();
      try {
        factory.configure(wanted, 0, -1, overTls);
        factory.start();
        return factory;
      } catch (BindException taken) {
        if (overTls) {
          stop(factory);
        }
      }
    }
    throw new InputException(
        "no port of "
            + PORTS
            + ", "
            + ports.first()
            + " to "
            + ports.last()
            + ", is free on this machine; give a wider range");
  }

  /** Its constructor is not public. */
  private static ServerCnxnFactory nettyFactory() throws IOException {
    try {
      Constructor<NettyServerCnxnFactory> hidden =
          NettyServerCnxnFactory.class.getDeclaredConstructor();
      hidden.setAccessible(true);
      return hidden.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot start ZooKeeper", e);
    }
  }

  @Override
  public void addTo(Configuration job) {
    GiraphConstants.ZOOKEEPER_LIST.set(
        job, HostAndPort.fromParts(host, connections.getLocalPort()).toString());
    job.set(GiraphConstants.BASE_ZNODE_KEY, "");
    job.setBoolean(IN_USE, true);
  }

  @Override
  public void close() throws IOException {
    stop(connections);
    server.getTxnLogFactory().close();
  }

  /**
   * The factory on Netty forgets one of its threads, which would keep Oozie's launcher from ending.
   */
  private static void stop(ServerCnxnFactory factory) {
    factory.shutdown();
    if (factory instanceof NettyServerCnxnFactory) {
      try {
        Object channels = FieldUtils.readField(factory, "allChannels", true);
        Future<?> unused =
            ((EventExecutor) FieldUtils.readField(channels, "executor", true)).shutdownGracefully();
      } catch (IllegalAccessException e) {
        throw new LinkageError("not the ZooKeeper that Kith was built with", e);
      }
    }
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
