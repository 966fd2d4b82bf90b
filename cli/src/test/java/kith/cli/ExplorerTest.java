package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An investigator's work on a served run, in a browser. */
class ExplorerTest extends BrowserTest {

  private static void search(String text) throws Exception {
    browser.type("#search", text + Browser.ENTER);
  }

  private static void decide(String button, String note) throws Exception {
    browser.click(button);
    browser.type("#verdict-note", note);
    browser.click("#verdict-save");
  }

  @Test
  void fromAKeyToACaseFile() throws Exception {
    Path run = folder.resolve("run");
    Cli.succeed("run", Cli.EXAMPLE, "--output", run);
    String card =
        Cli.rows(Cli.EXAMPLE.resolveSibling("cards.csv")).stream()
            .filter(row -> row.get("customer_id").equals("C1997"))
            .findFirst()
            .orElseThrow()
            .get("card_number");
    try (Served served = new Served(run)) {
      browser.open(served.address.toString());
      assertThat(browser.text(".rings tbody tr:first-child"))
          .contains("12 customers are tied", "56,056");

      search(card);
      assertThat(browser.text("h1")).isEqualTo("card ***" + card.substring(12));
      assertThat(browser.evaluate("location.href + document.documentElement.outerHTML").asText())
          .doesNotContain(card)
          .doesNotContainPattern("P\\d{5}");
      browser.click("//td/a[.='C1997']");
      assertThat(browser.text("#view")).contains("known case", "A member of ring 1", "in its core");

      int drawn = browser.texts(".picture text").size();
      browser.click("//*[name()='a'][.//*[name()='text'][starts-with(., 'garage')]]");
      int expanded = browser.texts(".picture text").size();
      assertThat(expanded).isGreaterThanOrEqualTo(drawn + 24);
      browser.assertFits();
      browser.go("refresh");
      assertThat(browser.texts(".picture text")).hasSize(expanded);
      browser.go("back");
      assertThat(browser.texts(".picture text")).hasSize(drawn);

      browser.type("#path-to", "c2022" + Browser.ENTER);
      while (browser.texts(".outcome").isEmpty()) {
        Thread.sleep(20);
      }
      assertThat(browser.text(".outcome")).contains("3 steps");
      assertThat(Cli.succeed("explain", run, "C1997 C2022").out()).contains("3 steps");
      decide(".ties .to-cleared", "Only the same garage.");

      browser.click("nav a[href='#/leads']");
      browser.click(".next");
      assertThat(browser.texts(".persons td:first-child")).startsWith("51");
      browser.go("back");
      decide(".persons .to-confirmed", "Admitted in interview.");
      assertThat(browser.text(".persons tbody tr:first-child")).contains("C1990", "confirmed");
      browser.click("nav a[href='#/verdicts']");
      assertThat(browser.text(".verdicts"))
          .contains("Admitted in interview.", "Only the same garage.");

      search("1");
      assertThat(browser.texts(".hit a")).containsExactly("Community 1", "Ring 1");
      browser.click(".hit a");
      assertThat(browser.evaluate("document.title").asText()).isEqualTo("Community 1 · Kith");
      browser.assertFits();
      search("nobody at all");
      assertThat(browser.text("h1")).isEqualTo("Nothing was found");
      for (String view : List.of("", "rings", "leads", "communities", "verdicts", "ring?id=1")) {
        browser.open(served.address + "#/" + view);
        assertThat(browser.texts(".warning")).isEmpty();
        browser.assertFits();
      }
      browser.assertQuiet();

      Path file = folder.resolve("ring.html");
      try (InputStream in =
          URI.create(browser.evaluate("document.querySelector('#save-case').href").asText())
              .toURL()
              .openConnection(Proxy.NO_PROXY)
              .getInputStream()) {
        Files.copy(in, file);
      }
      assertThat(
              Pattern.compile("\\b[CP]\\d{4,5}\\b")
                  .matcher(Files.readString(file))
                  .results()
                  .map(MatchResult::group)
                  .distinct())
          .containsExactlyInAnyOrderElementsOf(
              IntStream.rangeClosed(1990, 2001).mapToObj(i -> "C" + i).toList());
      assertThat(file).content(UTF_8).doesNotContain(served.address.getQuery().substring(6));
      browser.open(file);
      assertThat(browser.texts(".members tbody tr")).hasSize(12);
      assertThat(browser.text(".verdicts")).contains("Admitted").doesNotContain("garage");
      browser.assertFits();
      browser.assertQuietAndOffline(file);
    }
  }

  @Test
  void hostileIdsAndNotesStayTextAndChangesAreTold() throws Exception {
    List<String> ids =
        List.of(
            "</script><script>alert(1)</script>",
            "<img src=x onerror=alert(1)>",
            "a&id=b#/?c%",
            "~1.0",
            "=cmd()",
            "javascript:alert(1)");
    Scenario scenario = new Scenario(folder);
    scenario.keys("", "", "id,k\n" + Scenario.rows(5, i -> ids.get(i) + ",1")).run("run", "");
    scenario
        .keys("", "", "id,k\n" + Scenario.rows(6, i -> ids.get(i) + ",1"))
        .run("run", "--previous " + scenario.out());
    try (Served served = new Served(scenario.out())) {
      browser.open(served.address.toString());
      for (String id : ids) {
        search(id);
        assertThat(browser.text("h1")).isEqualTo(id);
      }
      assertThat(browser.text("#view")).contains("joined community 1");
      decide(".title .to-cleared", ids.get(1));
      assertThat(browser.texts(".verdicts td")).contains(ids.get(1));
      search("community 1");
      assertThat(browser.text("#view"))
          .contains("grew from 5 members; 1 joined", "against the run in " + scenario.out());
      assertThat(browser.texts("#view img, #view script, a:not([href^='#/'])")).isEmpty();
      browser.assertQuiet();
    }
  }

  @Test
  void itSaysWhyRecordsAreOnePerson() throws Exception {
    Cli.succeed(
        "run", Paths.get("../examples/people/kith.yaml"), "--output", folder.resolve("run"));
    try (Served served = new Served(folder.resolve("run"))) {
      browser.open(served.address + "#/path?id=R759&to=R884");
      assertThat(browser.text("pre")).contains("took them for one person", "an initial");
      browser.assertQuiet();
    }
  }
}
