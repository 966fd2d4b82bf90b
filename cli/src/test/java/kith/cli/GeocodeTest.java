package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a stand-in for the service, on this machine. */
class GeocodeTest {
  @TempDir Path folder;
  private HttpServer server;
  private final Multiset<String> asked = ConcurrentHashMultiset.create();
  private final List<Long> times = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    Files.writeString(
        folder.resolve("t.csv"),
        "id;street;town\n1;A & B #1;X\n2;a  & b #1;x\n3;nowhere;\n4;;\n5;busy;\n6;broken;\n"
            + IntStream.range(10, 30).mapToObj(i -> i + ";road " + i + ";X\n").collect(joining()));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    Map<String, String> query =
        Splitter.on('&').withKeyValueSeparator('=').split(exchange.getRequestURI().getRawQuery());
    String address = URLDecoder.decode(query.get("address"), UTF_8);
    boolean first = asked.add(address, 1) == 0;
    times.add(System.nanoTime());
    String body =
        address.equals("invalid") && first
            ? "{'status': 'INVALID_REQUEST'}"
            : !query.get("key").equals("right-key")
                ? "{'status': 'REQUEST_DENIED', 'error_message': 'bad key "
                    + query.get("key")
                    + "'}"
                : address.equals("nowhere")
                    ? "{'status': 'ZERO_RESULTS', 'results': []}"
                    : address.equals("busy") && first
                        ? "{'status': 'OVER_QUERY_LIMIT'}"
                        : "{'status': 'OK', 'results': [{'geometry': {'location': {'lat': 45.5, 'lng': -"
                            + address.length()
                            + "}, 'location_type': '"
                            + (address.matches("[A-Z_]+") ? address : "ROOFTOP")
                            + "'}}]}";
    exchange.sendResponseHeaders(address.equals("broken") && first ? 503 : 200, 0);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body.replace('\'', '"').getBytes(UTF_8));
    }
  }

  private Cli geocode(String key) throws IOException {
    return Cli.call(
        "geocode",
        folder.resolve("t.csv"),
        "--address street,town --rate 20 --overwrite --key-file",
        Files.writeString(folder.resolve("key"), key + "\n"),
        "--to",
        folder.resolve("out.csv"),
        "--cache",
        folder.resolve("cache"),
        "--endpoint http://127.0.0.1:" + server.getAddress().getPort() + "/json");
  }

  @Test
  void eachAddressIsPaidForOnceWithinTheRate() throws IOException {
    long start = System.nanoTime();
    assertThat(geocode("right-key").out()).contains("24 new addresses; 2 rows have no coordinates");
    assertThat(asked).hasSize(24 + 2);
    assertThat(Duration.ofNanos(Collections.max(times) - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(25 * 50));
    List<String> lines = Files.readAllLines(folder.resolve("out.csv"));
    assertThat(lines)
        .startsWith(
            "id,street,town,latitude,longitude,geocode_precision",
            "1,A & B #1,X,45.5,-11,ROOFTOP",
            "2,a  & b #1,x,45.5,-11,ROOFTOP",
            "3,nowhere,,,,ZERO_RESULTS",
            "4,,,,,NO_ADDRESS",
            "5,busy,,45.5,-4,ROOFTOP",
            "6,broken,,45.5,-6,ROOFTOP");

    assertThat(geocode("right-key").out()).contains("0 new addresses");
    assertThat(asked).hasSize(24 + 2);
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).isEqualTo(lines);
  }

  private List<String> copyOf(String rows) throws IOException {
    Files.writeString(folder.resolve("t.csv"), "id,street,town\n" + rows);
    assertThat(geocode("right-key").status()).isZero();
    return Files.readAllLines(folder.resolve("out.csv")).stream().skip(1).toList();
  }

  @Test
  void aCentreIsNoAddressAndCellsStayAsTheyAre() throws IOException {
    assertThat(copyOf("-a1,APPROXIMATE,\n=2,GEOMETRIC_CENTER,\n+3,RANGE_INTERPOLATED,\n"))
        .containsExactly(
            "-a1,APPROXIMATE,,,,APPROXIMATE",
            "=2,GEOMETRIC_CENTER,,,,GEOMETRIC_CENTER",
            "+3,RANGE_INTERPOLATED,,45.5,-18,RANGE_INTERPOLATED");
  }

  @Test
  void anErrorIsAskedAgainOnTheNextRun() throws IOException {
    assertThat(copyOf("1,invalid,\n")).containsExactly("1,invalid,,,,INVALID_REQUEST");
    assertThat(copyOf("1,invalid,\n")).containsExactly("1,invalid,,45.5,-7,ROOFTOP");
  }

  @ParameterizedTest
  @CsvSource({"1,29,1.5", "1,31,45.5", "2,29,1.5", "2,31,45.5"})
  void anAnswerIsKeptForThirtyDaysInEitherFormat(int format, int days, String latitude)
      throws IOException {
    Instant then = Instant.now().minus(Duration.ofDays(days));
    Path cache =
        Files.writeString(
            folder.resolve("cache"),
            "# Kith's geocoding cache, format "
                + format
                + "\n"
                + Hashing.sha256().hashString("road", UTF_8)
                + ",1.5,-4,ROOFTOP,"
                + (format == 2 ? then + "," : "")
                + ";");
    Files.setLastModifiedTime(cache, FileTime.from(format == 1 ? then : Instant.now()));
    assertThat(copyOf("1,road,\n")).containsExactly("1,road,," + latitude + ",-4,ROOFTOP");
    assertThat(cache).content().hasLineCount(2);
  }

  @Test
  void aRefusedKeyStopsTheRunAndIsNotShown() throws IOException {
    Cli call = geocode("wrong-key");
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("REQUEST_DENIED").doesNotContain("wrong-key");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }
}
