package kith.report.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import kith.core.InputException;
import kith.core.Work;
import kith.core.storage.JsonFiles;
import kith.mapreduce.task.Failures;
import kith.report.Page;

/**
 * Serves a {@link Desk} to the browsers of this machine. Any program here can reach a loopback
 * port, so every request needs the token; and any web page can point a name of its own at
 * 127.0.0.1, so the Host header must be ours.
 */
public final class ExplorerServer implements Closeable {
  private static final int MAX_FORM_BYTES = 1 << 17;
  private static final int THREADS = 4;
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");
  private static final String API = "/api/";
  private static final String HTML = "text/html; charset=utf-8";

  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("kith-serve-%d").build());
  private final String token;
  private final Work<Desk> desk;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(int status, String type, byte[] body) {
    static Reply json(int status, Object data) throws IOException {
      return new Reply(status, "application/json", JsonFiles.ONE_LINE.writeValueAsBytes(data));
    }

    static Reply error(int status, String message) throws IOException {
      return json(status, Map.of("error", message));
    }

    static Reply page(Page page, Object data) throws IOException {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      page.write(data, out);
      return new Reply(HttpURLConnection.HTTP_OK, HTML, out.toByteArray());
    }
  }

  /**
   * Port 0 is any free one. {@code desk} is asked at each request, so that it can follow a run that
   * is replaced.
   */
  public ExplorerServer(int port, Work<Desk> desk) throws IOException {
    this.desk = desk;
    byte[] secret = new byte[16];
    new SecureRandom().nextBytes(secret);
    token = HexFormat.of().formatHex(secret);
    // Without the first, each reply waits 40 ms. The second frees the thread of a request that
    // never ends.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), port), 0);
    } catch (BindException e) {
      throw new InputException(
          "cannot listen on port " + port + ": " + e.getMessage() + "; choose another --port");
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/?token=" + token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = reply(exchange);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        reply =
            Reply.error(
                Failures.isInputFault(e)
                    ? HttpURLConnection.HTTP_BAD_REQUEST
                    : HttpURLConnection.HTTP_INTERNAL_ERROR,
                Failures.describe(e));
      }
      Map.of(
              "Content-Type",
              reply.type,
              "Cache-Control",
              "no-store",
              "Referrer-Policy",
              "no-referrer",
              "X-Content-Type-Options",
              "nosniff",
              "X-Frame-Options",
              "DENY")
          .forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status, reply.body.length);
      exchange.getResponseBody().write(reply.body);
    }
  }

  private Reply reply(HttpExchange exchange) throws IOException {
    // Any port will do, since a tunnel may have changed it.
    if (!OWN_HOST
        .matcher(Strings.nullToEmpty(exchange.getRequestHeaders().getFirst("Host")))
        .matches()) {
      return Reply.error(
          HttpURLConnection.HTTP_FORBIDDEN, "this server answers only to 127.0.0.1 and localhost");
    }
    Request query = Request.parse(Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()));
    if (!MessageDigest.isEqual(query.text("token").getBytes(UTF_8), token.getBytes(UTF_8))) {
      return Reply.error(
          HttpURLConnection.HTTP_FORBIDDEN,
          "open the whole address that `kith serve` printed, with its token");
    }
    String path = exchange.getRequestURI().getPath();
    boolean posts = exchange.getRequestMethod().equals("POST");
    if (!posts && !exchange.getRequestMethod().equals("GET")) {
      return Reply.error(HttpURLConnection.HTTP_BAD_METHOD, "only GET and POST are served");
    }
    byte[] form = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
    if (form.length > MAX_FORM_BYTES) {
      return Reply.error(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, "a request takes up to 128 KB");
    }
    synchronized (this) {
      if (path.startsWith(API)) {
        return answer(
            path.substring(API.length()),
            posts ? Request.parse(new String(form, UTF_8)) : query,
            posts);
      }
      return switch (path) {
        case "/" -> Reply.page(Page.EXPLORER, Map.of());
        case "/case" -> Reply.page(Page.CASE, desk.run().caseFile(query.number("id")));
        default -> Reply.error(HttpURLConnection.HTTP_NOT_FOUND, "there is no such page");
      };
    }
  }

  /** A name that matches nothing is an answer like any other, and no fault of the request. */
  private Reply answer(String name, Request request, boolean posts) throws IOException {
    try {
      return Reply.json(
          HttpURLConnection.HTTP_OK,
          posts ? desk.run().act(name, request) : desk.run().view(name, request));
    } catch (InputException e) {
      return Reply.error(HttpURLConnection.HTTP_OK, Failures.describe(e));
    }
  }

  /** Lets a verdict that is being written finish. */
  @Override
  public synchronized void close() {
    server.stop(0);
    threads.shutdown();
  }
}
