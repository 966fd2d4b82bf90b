package kith.cluster.compat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.Comparator;
import java.util.TreeSet;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The address that a task or the driver listens on, and gives to the others. A host's own name will
 * not do: Debian and Ubuntu resolve it to 127.0.1.1, and an edge node's may lie outside the
 * cluster's network.
 *
 * <p>Giraph has no working setting for its address, so in the packaged jar this class takes the
 * place of Hadoop's {@code DNS}.
 */
public final class TaskHost {
  private static final String RESOURCE_MANAGERS =
      "^yarn\\.resourcemanager\\.(address|hostname)(\\.[^.]+)?$";

  private static volatile String chosen = InetAddress.getLoopbackAddress().getHostAddress();

  private TaskHost() {}

  /** Giraph calls this. */
  public static String getDefaultHost(String networkInterface, String nameServer) {
    return chosen;
  }

  static void install(Configuration conf) throws IOException {
    chosen = find(conf).getHostAddress();
  }

  /**
   * Loopback on one machine, and else the address from which this machine reaches the
   * ResourceManager.
   */
  static InetAddress find(Configuration conf) throws IOException {
    if (Embedded.isOn(conf)) {
      return InetAddress.getLoopbackAddress();
    }
    for (String setting : new TreeSet<>(conf.getValByRegex(RESOURCE_MANAGERS).keySet())) {
      InetSocketAddress manager =
          NetUtils.createSocketAddr(conf.getTrimmed(setting), YarnConfiguration.DEFAULT_RM_PORT);
      if (!manager.isUnresolved() && !manager.getAddress().isAnyLocalAddress()) {
        return towards(manager);
      }
    }
    return InetAddress.getLoopbackAddress();
  }

  private static InetAddress towards(InetSocketAddress manager) throws IOException {
    if (manager.getAddress().equals(InetAddress.getLoopbackAddress())
        && manager.getHostString().matches("localhost|[\\d.]+")) {
      return manager.getAddress();
    }
    if (manager.getAddress().isLoopbackAddress()) {
      // It runs on this very machine, under a name that means something else to the others.
      return NetworkInterface.networkInterfaces()
          .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
          .flatMap(NetworkInterface::inetAddresses)
          .filter(own ->
              own instanceof Inet4Address && !own.isLoopbackAddress() && !own.isLinkLocalAddress())
          .findFirst()
          .orElse(InetAddress.getLoopbackAddress());
    }
    try (DatagramSocket route = new DatagramSocket()) {
      route.connect(manager); // This only looks up the route, and sends nothing.
      return route.getLocalAddress();
    }
  }
}
