package org.apache.zookeeper;

import java.io.IOException;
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
  public static void install(byte[] userAndPassword) {
    credentials = userAndPassword.clone();
    System.setProperty(
        ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, KithClientSocket.class.getName());
  }

  /**
   * Queues the login right behind the request for a session, where the client would put its own.
   */
  @Override
  void connectionPrimed() {
    ClientCnxn.Packet connect = outgoingQueue.removeFirst();
    RequestHeader header = new RequestHeader(ClientCnxn.AUTHPACKET_XID, ZooDefs.OpCode.auth);
    outgoingQueue.addFirst(
        new ClientCnxn.Packet(header, null, new AuthPacket(0, "digest", credentials), null, null));
    outgoingQueue.addFirst(connect);
    super.connectionPrimed();
  }

  /** The inherited method ends in a sleep of 100 ms, which an interrupt skips and then swallows. */
  @Override
  void cleanup() {
    Thread.currentThread().interrupt();
    super.cleanup();
  }
}
