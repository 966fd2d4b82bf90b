package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import kith.cli.session.RunLog;
import kith.core.storage.JsonFiles;
import org.apache.hadoop.conf.Configuration;

/** {@code kith serve} in this JVM, and requests to it. */
final class Served implements AutoCloseable {
  final URI address;

  private final Thread server;

  Served(Object... args) throws Exception {
    RunLog.silenceConsole();
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words =
        Stream.concat(Stream.of("serve"), Arrays.stream(args).map(Object::toString))
            .toArray(String[]::new);
    server =
        new Thread(() ->
            Kith.execute(new Configuration(), new PrintWriter(out), new PrintWriter(err), words));
    server.start();
    while (!out.toString().contains("\n")) {
      assertThat(server.isAlive()).as("%s", err).isTrue();
      Thread.sleep(5);
    }
    address = URI.create(out.toString().strip());
  }

  private static String encode(Object... namesAndValues) {
    return Lists.partition(List.of(namesAndValues), 2).stream()
        .map(pair -> pair.get(0) + "=" + URLEncoder.encode(pair.get(1).toString(), UTF_8))
        .collect(joining("&"));
  }

  private JsonNode call(String name, String query, String form) throws IOException {
    URLConnection connection =
        address
            .resolve("/api/" + name + "?" + address.getQuery() + "&" + query)
            .toURL()
            .openConnection(Proxy.NO_PROXY);
    if (form != null) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(form.getBytes(UTF_8));
    }
    return JsonFiles.MAPPER.readTree(connection.getInputStream());
  }

  /** A view, or its error. */
  JsonNode get(String view, Object... parameters) throws IOException {
    return call(view, encode(parameters), null);
  }

  @CanIgnoreReturnValue
  JsonNode post(String action, Object... fields) throws IOException {
    return call(action, "", encode(fields));
  }

  /** Each hit as "view title: detail". */
  List<String> search(String text) throws IOException {
    return Lists.newArrayList(
        Iterables.transform(
            post("search", "text", text).get("hits"),
            hit ->
                hit.get("view").asText()
                    + " "
                    + hit.get("title").asText()
                    + ": "
                    + hit.get("detail").asText()));
  }

  void decide(String verdict, String customer, String other) throws IOException {
    assertThat(post("verdict", "verdict", verdict, "customer", customer, "other", other)).isEmpty();
  }

  /** The whole reply to a request whose first lines are given as they are. */
  String raw(String line, String host) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write(
              (line
                      + " HTTP/1.1\r\nHost: "
                      + host
                      + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws InterruptedException {
    server.interrupt();
    server.join();
  }
}
