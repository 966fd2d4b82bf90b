package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest extends BrowserTest {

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
    assertThat(browser.text("#detail h2")).endsWith(": 12 members");
    assertThat(browser.texts(".members .badge.case")).hasSize(4);
    assertThat(browser.texts("canvas")).hasSize(3);
    assertThat(browser.text(".legend")).contains("known case", "lead", "card", "plate");
    assertThat(browser.text("#figures"))
        .contains("lpa, chosen by auto", "broker (p\u00a0=\u00a00.5)");
    browser.assertFits();
    assertThat(browser.texts("#giant[hidden]")).hasSize(1);
    assertThat(browser.texts("#rings tbody tr").get(0))
        .contains("12 customers are tied by", "4 are known cases")
        .doesNotContainPattern("P\\d{5}");
    assertThat(browser.texts("#leads tbody tr")).hasSizeGreaterThanOrEqualTo(8);

    browser.click("#communities th:nth-child(2) button");
    assertThat(browser.texts("#communities td:nth-child(2)")).startsWith("121");
    browser.type("#search", "broker");
    assertThat(browser.texts("#communities th[aria-sort]")).containsExactly("Size");
    browser.type("#search", "c0586");
    assertThat(browser.texts(".picture .marked text, .members [aria-current=true] td:first-child"))
        .containsExactly("C0586", "C0586");
    browser.type("#search", "ring 3");
    assertThat(browser.texts("#rings td:first-child")).startsWith("3");
    assertThat(browser.text("#found")).doesNotContain("No customer");
    browser.type("#search", "12");
    assertThat(browser.text("#detail h2")).startsWith("Community 12:");
    browser.go("refresh");
    assertThat(browser.text("#detail h2")).startsWith("Community 12:");
    browser.click("#communities tr[data-id='3']");
    assertThat(browser.text("#detail")).contains("broker ag2", "every known case");
    browser.assertFits();
    browser.go("back");
    assertThat(browser.text("#detail h2")).startsWith("Community 12:");
    browser.type("#search", "C9999");
    assertThat(browser.text("#detail")).isEmpty();
    assertThat(browser.text("#found")).contains("Nothing in this page", "kith serve");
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
    assertThat(browser.texts("td"))
        .containsSubsequence(
            "Run A", "lpa", "max size", "121", "Run A and Run B", "min points", "15");
    browser.assertFits();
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
    assertThat(browser.texts(".members td:first-child")).containsAll(ids);
    assertThat(browser.texts("img")).isEmpty();
    browser.assertQuietAndOffline(folder.resolve("run/report.html"));
    assertThat(folder.resolve("run/members.csv")).content().contains("\n'=cmd(),");
  }

  @Test
  void knownCasesOnTheFringeLongIdsAccentsAndChangesAreShown() throws Exception {
    String alike = "x".repeat(70);
    Scenario scenario =
        new Scenario(folder)
            .config(
                "tables: {t: t.csv}\ncustomers: {table: t, id: id, flag: fraud}\nlinks: {agent: {table: t, key: agent}, card: {table: t, key: card}}");
    String rows =
        "id,agent,card,fraud\n"
            + Scenario.rows(100, i -> "m" + i + ",A," + i / 2 + ",no")
            + Scenario.rows(12, i -> "case" + i + ",A,,yes")
            + alike
            + "1,B,,no\n"
            + alike
            + "2,B,,no\n";
    scenario.file("t.csv", rows + "gone1,C,,no\ngone2,C,,no\n").run("run", "");
    scenario.file("t.csv", rows + "Zoë,B,,no\n").run("run", "--previous " + scenario.out());
    browser.open(scenario.out().resolve("report.html"));
    assertThat(browser.texts(".picture .case")).hasSize(12);
    browser.type("#search", "ZOE");
    assertThat(browser.texts(".picture .plain text")).hasSize(3).doesNotHaveDuplicates();
    assertThat(browser.text("#detail"))
        .contains(alike + "1", alike + "2", "grew from 2 members; 1 joined");
    assertThat(browser.text("#changes"))
        .contains("gone; it had 2 members", "against the run in " + scenario.out());
    browser.assertFits();
    browser.assertQuiet();
  }

  @Test
  void anEmptyRunSaysWhyAndComparesWithoutNaN() throws Exception {
    Scenario scenario = new Scenario(folder).keys("", "", "id,k\na,1\nb,1\n");
    Path empty = folder.resolve("an-empty-run-".repeat(12));
    scenario.run("run", "");
    Cli.succeed("run", scenario.config(), "--output", empty, "--probability l=0");
    browser.open(empty.resolve("report.html"));
    assertThat(browser.text("#empty")).contains("No edge was kept");
    Cli.succeed("compare", scenario.out(), empty, "--to", folder.resolve("both.html"));
    browser.open(folder.resolve("both.html"));
    assertThat(browser.text("main")).contains("Run B found no community").doesNotContain("NaN");
    browser.assertFits();
    browser.assertQuiet();
  }
}
