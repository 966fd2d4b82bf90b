package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    Assumptions.assumeTrue(
        Browser.find("chromium").isPresent() && Browser.find("chromedriver").isPresent(),
        "skipped: no chromium and chromedriver on the PATH");
    browser = new Browser();
  }

  @AfterAll
  static void stop() throws Exception {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void aMatchingHasAChartOfItsWeights() throws Exception {
    Cli.succeed(
        "run", Paths.get("../examples/people/kith.yaml"), "--output", folder.resolve("people"));
    browser.open(folder.resolve("people/report.html"));
    assertThat(browser.texts("#matches h2")).containsExactly("How records were matched: same");
    assertThat(browser.texts("#matches [aria-label*='born: different -'] canvas")).hasSize(1);
    browser.assertQuietAndOffline(folder.resolve("people/report.html"));
  }

  @Test
  void theExampleOpensOnItsFraudRingAndCanBeSearchedSortedAndCompared() throws Exception {
    Cli.succeed("run", Cli.EXAMPLE, "--output", folder.resolve("lpa"));
    browser.open(folder.resolve("lpa/report.html"));
    assertThat(browser.texts("#detail-title")).singleElement().asString().endsWith(": 12 members");
    assertThat(browser.texts("#members .flagged")).hasSize(4);
    assertThat(browser.texts("canvas")).hasSize(4);
    assertThat(browser.texts("#giant[hidden]")).hasSize(1);
    assertThat(browser.texts("#rings tbody tr").get(0))
        .contains("12 customers are tied by", "4 are known cases")
        .doesNotContainPattern("P\\d{5}");
    assertThat(browser.texts("#leads tbody tr")).hasSizeGreaterThanOrEqualTo(8);

    browser.click("#communities th:nth-child(2) button");
    assertThat(browser.texts("#communities td:nth-child(2)")).startsWith("121");
    browser.type("#search", "broker ag2");
    assertThat(browser.texts("#communities tbody tr"))
        .singleElement()
        .asString()
        .contains("broker ag2");
    browser.click("#communities tbody tr");
    assertThat(browser.texts("#keys td")).startsWith("broker ag2");
    assertThat(browser.texts("#detail-note"))
        .singleElement()
        .asString()
        .contains("30 most central members");
    browser.assertQuietAndOffline(folder.resolve("lpa/report.html"));

    Cli.succeed(
        "run",
        Cli.EXAMPLE,
        "--network",
        folder.resolve("lpa"),
        "--output",
        folder.resolve("dbscan"),
        "--algorithm dbscan");
    browser.open(folder.resolve("dbscan/report.html"));
    assertThat(browser.texts("#giant:not([hidden])"))
        .singleElement()
        .asString()
        .contains("swallows", "broker ag1 (115 members)");

    Cli.succeed(
        "compare",
        folder.resolve("lpa"),
        folder.resolve("dbscan"),
        "--to",
        folder.resolve("both.html"));
    browser.open(folder.resolve("both.html"));
    assertThat(browser.texts("td")).containsSubsequence("max size", "121", "lpa and dbscan");
    browser.assertQuietAndOffline(folder.resolve("both.html"));
  }

  @Test
  void idsStayTextInThePageAndInSpreadsheets() throws Exception {
    List<String> ids =
        List.of(
            "</script><script>alert(1)</script>",
            "<img src=x onerror=alert(1)>",
            "<!--",
            "=cmd()",
            "{a|b}");
    Path edges =
        Files.writeString(
            folder.resolve("e.csv"),
            ids.stream().map(id -> "hub," + id).collect(joining("\n", "source,target\n", "")));
    Cli.succeed("run --edges", edges, "--output", folder.resolve("run"));
    browser.open(folder.resolve("run/report.html"));
    assertThat(browser.texts("#members td:first-child")).containsAll(ids);
    assertThat(browser.texts("img")).isEmpty();
    browser.assertQuietAndOffline(folder.resolve("run/report.html"));
    assertThat(folder.resolve("run/members.csv")).content().contains("\n'=cmd(),");
  }
}
