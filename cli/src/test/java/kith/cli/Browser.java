package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kith.core.storage.JsonFiles;
import org.junit.jupiter.api.Assumptions;

/** Headless Chromium, through the few WebDriver calls that the tests need. */
final class Browser implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  static final String ENTER = "\uE007";

  private final Process driver;
  private String address;

  private static Optional<Path> find(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> Paths.get(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  static void assumeInstalled() {
    Assumptions.assumeTrue(
        find("chromium").isPresent() && find("chromedriver").isPresent(),
        "skipped: no chromium and chromedriver on the PATH");
  }

  Browser() throws Exception {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    String started =
        driver
            .inputReader()
            .lines()
            .filter(line -> line.contains("successfully"))
            .findFirst()
            .orElseThrow();
    address = "http://127.0.0.1:" + CharMatcher.inRange('0', '9').retainFrom(started) + "/session";
    List<String> args =
        Lists.newArrayList(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1400,1500");
    if (System.getProperty("user.name").equals("root")) {
      args.add("--no-sandbox");
    }
    address +=
        "/"
            + post(
                    "",
                    Map.of(
                        "capabilities",
                        Map.of(
                            "alwaysMatch",
                            Map.of(
                                "goog:chromeOptions",
                                    Map.of(
                                        "binary",
                                        find("chromium").orElseThrow().toString(),
                                        "args",
                                        args),
                                "goog:loggingPrefs",
                                    Map.of("browser", "ALL", "performance", "ALL")))))
                .get("sessionId")
                .asText();
  }

  @CanIgnoreReturnValue
  private JsonNode post(String path, Object body) throws Exception {
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(URI.create(address + path))
                .POST(
                    HttpRequest.BodyPublishers.ofString(JsonFiles.MAPPER.writeValueAsString(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonFiles.MAPPER.readTree(response.body()).get("value");
  }

  void open(Path page) throws Exception {
    open(page.toUri().toString());
  }

  void open(String url) throws Exception {
    post("/url", Map.of("url", "about:blank"));
    log("performance");
    post("/url", Map.of("url", url));
    settle();
  }

  /** {@code move} is back, forward or refresh. */
  void go(String move) throws Exception {
    post("/" + move, Map.of());
    settle();
  }

  /** Waits until the page has its answers, and has drawn them. */
  private void settle() throws Exception {
    post(
        "/execute/async",
        Map.of(
            "args",
            List.of(),
            "script",
            "const done = arguments[0]; (function look() { requestAnimationFrame(() => requestAnimationFrame(() => document.querySelector('[aria-busy=true], :disabled') ? look() : done())); })()"));
  }

  JsonNode evaluate(String expression, Object... args) throws Exception {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of(args)));
  }

  private void emulate(String command, Map<String, Object> parameters) throws Exception {
    post("/goog/cdp/execute", Map.of("cmd", "Emulation." + command, "params", parameters));
    settle();
  }

  /**
   * At a phone's, a tablet's and a laptop's width nothing leaves the screen, and in print no table
   * is clipped.
   */
  void assertFits() throws Exception {
    for (int width : new int[] {390, 820, 1024}) {
      emulate(
          "setDeviceMetricsOverride",
          Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
      assertThat(evaluate("document.documentElement.scrollWidth").asInt())
          .isLessThanOrEqualTo(width);
      assertThat(
              evaluate(
                  """
                  [...document.querySelectorAll('.picture svg')].flatMap(svg => {
                    const frame = svg.getBoundingClientRect();
                    const boxes = [...svg.querySelectorAll('text')].map(text => [text.textContent, text.getBoundingClientRect()]);
                    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                    return boxes.filter(([, a]) => a.left < frame.left || a.right > frame.right || a.top < frame.top
                        || a.bottom > frame.bottom || boxes.some(([, b]) => meet(a, b))).map(([text]) => text);
                  })
                  """
                      .strip()))
          .as("labels that are cut or covered at %d", width)
          .isEmpty();
    }
    emulate(
        "setDeviceMetricsOverride",
        Map.of("width", 720, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    emulate("setEmulatedMedia", Map.of("media", "print"));
    assertThat(
            evaluate(
                "[...document.querySelectorAll('.table')].filter(t => t.scrollHeight > t.clientHeight + 1 || t.scrollWidth > t.clientWidth + 1).map(t => t.className)"))
        .isEmpty();
    emulate("setEmulatedMedia", Map.of("media", ""));
    emulate("clearDeviceMetricsOverride", Map.of());
  }

  /** By CSS, or by XPath if it starts with a slash. */
  private String element(String selector) throws Exception {
    return "/element/"
        + post(
                "/element",
                Map.of(
                    "using",
                    selector.startsWith("/") ? "xpath" : "css selector",
                    "value",
                    selector))
            .elements()
            .next()
            .asText();
  }

  void click(String selector) throws Exception {
    post(element(selector) + "/click", Map.of());
    settle();
  }

  void type(String selector, String text) throws Exception {
    post(element(selector) + "/clear", Map.of());
    post(element(selector) + "/value", Map.of("text", text));
    settle();
  }

  /** The text of every element that matches. */
  List<String> texts(String selector) throws Exception {
    JsonNode found =
        evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
    return Lists.newArrayList(Iterables.transform(found, JsonNode::asText));
  }

  @CanIgnoreReturnValue
  private List<String> log(String kind) throws Exception {
    return Lists.newArrayList(
        Iterables.transform(
            post("/se/log", Map.of("type", kind)), entry -> entry.get("message").asText()));
  }

  String text(String selector) throws Exception {
    return String.join("\n", texts(selector));
  }

  void assertQuiet() throws Exception {
    assertThat(log("browser")).isEmpty();
  }

  void assertQuietAndOffline(Path page) throws Exception {
    assertQuiet();
    List<String> requests = new ArrayList<>();
    for (String entry : log("performance")) {
      JsonNode event = JsonFiles.MAPPER.readTree(entry).get("message");
      if (event.get("method").asText().equals("Network.requestWillBeSent")
          && event.at("/params/documentURL").asText().startsWith("file:")) {
        requests.add(event.at("/params/request/url").asText());
      }
    }
    assertThat(requests)
        .filteredOn(url -> !url.startsWith("data:"))
        .isNotEmpty()
        .containsOnly(page.toUri().toString());
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      http.send(
          HttpRequest.newBuilder(URI.create(address)).DELETE().build(),
          HttpResponse.BodyHandlers.discarding());
    } finally {
      driver.destroy();
    }
  }
}
