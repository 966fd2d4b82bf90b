package kith.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Paths;
import java.security.KeyStore;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * Knocks at a job's ports without its key. The job is told to use ports that were found free, so
 * nothing else is reached.
 */
final class Stranger {
  /** One for ZooKeeper, and the rest for Giraph's tasks. */
  private static final int PORTS = 13;

  private static final InetAddress HERE = InetAddress.getLoopbackAddress();
  private static final String PASSWORD = "unused";

  private final int first;
  private final SSLContext withoutKey;
  private final SSLContext withOtherKey;
  private final Set<Integer> reached = new TreeSet<>();

  Stranger(java.nio.file.Path folder) throws Exception {
    first = freePorts();
    java.nio.file.Path file = folder.resolve("stranger.p12");
    new Program(
            Program.command(
                Paths.get(Program.JAVA).resolveSibling("keytool"),
                "-genkeypair -keyalg EC -storepass " + PASSWORD + " -dname",
                Paths.get("CN=Kith job"),
                "-keystore",
                file))
        .exits(0);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    withoutKey = trustingAnyone(null);
    withOtherKey = trustingAnyone(keys.getKeyManagers());
  }

  private static SSLContext trustingAnyone(javax.net.ssl.KeyManager[] keys) throws Exception {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(
        keys,
        io.netty.handler.ssl.util.InsecureTrustManagerFactory.INSTANCE.getTrustManagers(),
        null);
    return context;
  }

  /** Below the ports that Kith and Linux hand out. */
  private static int freePorts() throws IOException {
    for (int start = 12_000 + (int) (ProcessHandle.current().pid() % 400) * PORTS;
        ;
        start += PORTS) {
      try (Closer sockets = Closer.create()) {
        for (int port = start; port < start + PORTS; port++) {
          sockets.register(new ServerSocket(port));
        }
        return start;
      } catch (BindException taken) {
        // The next ones may be free.
      }
    }
  }

  String options() {
    return "-D kith.zookeeper.ports="
        + first
        + " -D kith.giraph.ports="
        + (first + 1)
        + "-"
        + (first + PORTS - 1);
  }

  /**
   * Knocks until a program has ended, and returns at how many ports. Each must have closed the
   * connection.
   */
  int pester(Program program) throws Exception {
    while (program.isAlive()) {
      for (int port = first; port < first + PORTS; port++) {
        knock(port);
      }
      Thread.sleep(reached.size() < 4 ? 20 : 500);
    }
    return reached.size();
  }

  private void knock(int port) throws IOException {
    byte[] noise = new byte[4096];
    new Random(port).nextBytes(noise);
    try {
      isShutOut(
          new Socket(HERE, port),
          "GET / HTTP/1.1\r\nHost: localhost\r\nAccept: text/html\r\n\r\n".getBytes(UTF_8));
      isShutOut(new Socket(HERE, port), noise);
      isShutOut(withoutKey.getSocketFactory().createSocket(HERE, port), noise);
      // Had it been let in, a well-formed start of a request would leave the connection open.
      isShutOut(withOtherKey.getSocketFactory().createSocket(HERE, port), new byte[] {0, 0, 1, 0});
      try (Socket abrupt = new Socket(HERE, port)) {
        abrupt.setSoLinger(true, 0);
      }
      reached.add(port);
    } catch (java.net.ConnectException closed) {
      // Nothing listens there yet, or any more.
    }
  }

  private static void isShutOut(Socket socket, byte[] bytes) throws IOException {
    try (socket) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(bytes);
      byte[] answer = socket.getInputStream().readAllBytes();
      assertThat(answer.length)
          .as("at most an alert of TLS")
          .isLessThan(socket instanceof SSLSocket ? 1 : 8);
    } catch (java.net.SocketException | javax.net.ssl.SSLException refused) {
      // The server has hung up, as it should. A time-out is neither of these.
    }
  }
}
