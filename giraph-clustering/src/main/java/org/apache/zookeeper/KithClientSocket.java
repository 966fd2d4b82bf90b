package org.apache.zookeeper;

import java.io.IOException;
import java.util.Deque;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.proto.AuthPacket;
import org.apache.zookeeper.proto.RequestHeader;

/**
 * A ZooKeeper connection that logs in by itself. Giraph makes its own clients and cannot give them
 * a password, but ZooKeeper lets a setting name the class of their socket. That class must extend a
 * package-private one, which is why this is not in {@code kith.cluster.compat} with its user.
 */
public final class KithClientSocket extends ClientCnxnSocketNIO {
  private static volatile byte[] credentials = {};

  public KithClientSocket(ZKClientConfig config) throws IOException {
    super(config);
  }

  /** Makes every client that this JVM creates from now on log in with the digest scheme. */
  public static void install(byte[] userAndPassword, boolean overTls) {
    credentials = userAndPassword.clone();
    System.setProperty(ZKClientConfig.SECURE_CLIENT, Boolean.toString(overTls));
    System.setProperty(
        ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET,
        (overTls ? OverTls.class : KithClientSocket.class).getName());
  }

  /** Only ZooKeeper's socket on Netty speaks TLS. */
  public static final class OverTls extends ClientCnxnSocketNetty {
    public OverTls(ZKClientConfig config) throws IOException {
      super(config);
    }

    @Override
    void connectionPrimed() {
      queueLogin(outgoingQueue);
    }
  }

  /**
   * Queues the login right behind the request for a session, where the client would put its own.
   */
  private static void queueLogin(Deque<ClientCnxn.Packet> outgoing) {
    ClientCnxn.Packet connect = outgoing.removeFirst();
    RequestHeader header = new RequestHeader(ClientCnxn.AUTHPACKET_XID, ZooDefs.OpCode.auth);
    outgoing.addFirst(
        new ClientCnxn.Packet(header, null, new AuthPacket(0, "digest", credentials), null, null));
    outgoing.addFirst(connect);
  }

  @Override
  void connectionPrimed() {
    queueLogin(outgoingQueue);
    super.connectionPrimed();
  }

  /** The inherited method ends in a sleep of 100 ms, which an interrupt skips and then swallows. */
  @Override
  void cleanup() {
    Thread.currentThread().interrupt();
    super.cleanup();
  }
}
