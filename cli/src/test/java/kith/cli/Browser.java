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

/** Headless Chromium, through the few WebDriver calls that the tests need. */
final class Browser implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  static Optional<Path> find(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> Paths.get(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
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
    log("performance");
    post("/url", Map.of("url", page.toUri().toString()));
  }

  private String element(String selector) throws Exception {
    return "/element/"
        + post("/element", Map.of("using", "css selector", "value", selector))
            .elements()
            .next()
            .asText();
  }

  void click(String selector) throws Exception {
    post(element(selector) + "/click", Map.of());
  }

  void type(String selector, String text) throws Exception {
    post(element(selector) + "/value", Map.of("text", text));
  }

  /** The text of every element that matches. */
  List<String> texts(String selector) throws Exception {
    JsonNode found =
        post(
            "/execute/sync",
            Map.of(
                "script",
                "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                "args",
                List.of(selector)));
    return Lists.newArrayList(Iterables.transform(found, JsonNode::asText));
  }

  @CanIgnoreReturnValue
  private List<String> log(String kind) throws Exception {
    return Lists.newArrayList(
        Iterables.transform(
            post("/se/log", Map.of("type", kind)), entry -> entry.get("message").asText()));
  }

  void assertQuietAndOffline(Path page) throws Exception {
    assertThat(log("browser")).isEmpty();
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
        .containsExactly(page.toUri().toString());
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
