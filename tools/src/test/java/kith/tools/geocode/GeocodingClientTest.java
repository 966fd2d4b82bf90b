package kith.tools.geocode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeocodingClientTest {
  /**
   * The stand-in's quota is spent for a minute, on a clock that moves only when the client pauses.
   */
  @ParameterizedTest
  @ValueSource(ints = {200, 429})
  void aQuotaByTheMinuteIsWaitedOut(int status) throws Exception {
    AtomicLong millis = new AtomicLong();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          boolean spent = millis.get() < 60_000;
          exchange.sendResponseHeaders(spent ? status : 200, 0);
          try (OutputStream out = exchange.getResponseBody()) {
            out.write(
                ("{\"status\": \"" + (spent ? "OVER_QUERY_LIMIT" : "ZERO_RESULTS") + "\"}")
                    .getBytes(UTF_8));
          }
        });
    server.start();
    try {
      URI endpoint = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
      GeocodingClient client =
          new GeocodingClient(endpoint, "key", 1000, pause -> millis.addAndGet(pause.toMillis()));
      assertThat(client.locate("road").precision()).isEqualTo("ZERO_RESULTS");
    } finally {
      server.stop(0);
    }
  }
}
