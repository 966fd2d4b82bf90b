package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The numbers that users are given count what their names say. */
class NumbersTest {
  private static final String PLACES =
      """
      tables: {t: t.csv, towns: towns.csv}
      links: {l: {type: address}}
      customers: {table: t, id: id, person: code, location: {latitude: lat, longitude: lon, town: town, max_at_point: 3}}
      """;

  private Scenario scenario;

  @BeforeEach
  void start(@TempDir Path folder) {
    scenario = new Scenario(folder);
  }

  @Test
  void aFirmsShareIsOfAllRowsPublicProvidersIncluded() throws IOException {
    scenario
        .keys(
            "",
            "type: domain",
            "id,k\n"
                + Scenario.rows(
                    7000, i -> i + ",u" + i + (i < 60 ? "@firm.example" : "@gmail.com")))
        .run("link", "");
    assertThat(scenario.summary("/edges").asInt()).isEqualTo(60 * 59 / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "towns: {table: towns, id: id, population: people, area: km2}"})
  void furtherRecordsOfTheSameCustomersChangeNoWeight(String towns) throws IOException {
    String once = "id,code,lat,lon,town\n1,A,45,9,x\n2,B,45,9,x\n3,C,45.001,9,x\n";
    scenario.file("towns.csv", "id,people,km2\nx,900,0.01\n").config(PLACES + towns);
    List<String> edges = scenario.file("t.csv", once).link("");
    assertThat(edges).singleElement().asString().startsWith("A-B=0.");
    String again =
        Scenario.rows(9, i -> "a" + i + ",A,45,9,x")
            + Scenario.rows(9, i -> "c" + i + ",C,45.001,9.0000" + (i + 1) + ",x");
    assertThat(scenario.file("t.csv", once + again).link("-D kith.bucket.bytes=50"))
        .isEqualTo(edges);
  }

  @Test
  void keysThatLookAlikeOnceMaskedStayApart() throws IOException {
    scenario
        .keys(
            "", "", "id,k\na,A01\nb,A01\na,B01\nb,B01\nx,C02\ny,C02\nx,D02\nz,D02\ny,E02\nz,E02\n")
        .run("run", "");
    assertThat(Cli.rows(scenario.out().resolve("communities.csv")))
        .extracting(row -> row.get("main_keys"))
        .containsExactly("l ***2 (2) | l ***2 (2) | l ***2 (2)", "l ***1 (2) | l ***1 (2)");
  }

  @Test
  void aPartialTruthScoresTheCustomersThatItLabels() throws IOException {
    scenario
        .keys("", "", "id,k\na,1\nb,1\nc,1\n-d,2\ne,2\nf,3\ng,3\n")
        .file("truth.csv", "customer,community\na,x\nb,x\nc,\n'-d,y\ne,y\n")
        .run("run", "");
    assertThat(
            Cli.succeed(
                    "evaluate",
                    scenario.config(),
                    "--output",
                    scenario.out(),
                    "--truth",
                    scenario.folder().resolve("truth.csv"))
                .out())
        .containsPattern("precision +1\n")
        .containsPattern("omega +1\n")
        .containsPattern("labelled customers +4\n")
        .containsPattern("truth rows without community +1\n");
  }

  @Test
  void runsWithNoCustomerInCommonHaveNoAgreement() throws IOException {
    Scenario other = new Scenario(scenario.folder().resolve("other"));
    scenario.keys("", "", "id,k\n" + Scenario.rows(20, i -> "a" + i + "," + i / 2)).run("run", "");
    other.keys("", "", "id,k\n" + Scenario.rows(20, i -> "b" + i + "," + i / 2)).run("run", "");
    assertThat(Cli.succeed("compare", scenario.out(), other.out()).out())
        .containsPattern("other/out +- +- +- +0\n");
  }

  @Test
  void theSwarmsSummaryHasItsIslandsAndCountsEachCustomerOnce() throws IOException {
    // Three circles of five. Customer 4 is in two.
    String circles = Scenario.rows(15, i -> (i < 5 ? i : i - 1) + ",x" + i / 5);
    scenario
        .file("t.csv", "id,k\n" + circles)
        .file("v.csv", "id,k\n" + circles + circles.replace('x', 'y'))
        .config(
            "tables: {t: t.csv, v: v.csv}\nlinks: {l: {table: t, customer: id, key: k}}\nattributes: {v: {table: v, customer: id, value: k}}");
    assertThat(scenario.run("run", "--algorithm ppsoc").out())
        .containsPattern("nodes in communities +14\n");
    assertThat(Cli.rows(scenario.out().resolve("members.csv"))).hasSize(15);
    assertThat(scenario.summary("/members").asInt()).isEqualTo(14);
    assertThat(scenario.summary("/settings/islands").asInt()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 32})
  void explainSaysWhichSharedKeysWereDroppedAndWhy(int threshold) throws IOException {
    scenario
        .file("ignored.txt", "3405829174\n")
        .keys(
            "",
            "type: phone, region: IT, ignore: ignored.txt",
            "id,k\n"
                + Scenario.rows(20, i -> "c" + i + ",3478215906")
                + "c0,3331111111\nc1,3331111111\nc0,3405829174\nc1,3405829174\nc2,3405829174\nz,3396402817\n")
        .run("link", "-D kith.tasks=2 -D kith.bigKeyThreshold=" + threshold);
    assertThat(Cli.succeed("explain", scenario.out(), "c0 c1").out())
        .contains(
            "l ***5906, 20 holders: too many customers hold it",
            "l ***1111, 2 holders: it looks made up",
            "l ***9174, 3 holders: it is on the link's ignore list")
        .doesNotContain("share nothing");
    assertThat(Cli.succeed("explain", scenario.out(), "c0 z").out()).contains("share nothing");
    assertThat(scenario.summary("/rows_left_out/ignored_key").asInt()).isEqualTo(3);
  }
}
