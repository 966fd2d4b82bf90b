package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Missing values, and the spellings of one key, id or date. */
class ValuesTest {
  private Scenario scenario;

  @BeforeEach
  void start(@TempDir Path folder) {
    scenario = new Scenario(folder);
  }

  @Test
  void missingWordsLinkNobodyAndAreCountedByWord() throws IOException {
    List<String> words =
        List.of(
            "NULL",
            "(null)",
            "\\N",
            "N/A",
            "#n/a",
            "na",
            "<NA>",
            "nan",
            "NONE",
            "Unknown",
            "undefined",
            "-",
            "?",
            "\u200B",
            "xx-xx",
            "#REF!",
            "****",
            "0000");
    scenario.keys(
        "",
        "",
        "id,k\n"
            + Scenario.rows(2 * words.size(), i -> "c" + i + "," + words.get(i / 2))
            + "a,000\nb,000\n");
    assertThat(scenario.run("link", "").out())
        .contains("Cells read as missing: ", "2 'None'", "2 'XX-XX'", "2 '#N/A'");
    assertThat(scenario.edges()).containsExactly("a-b");
    assertThat(scenario.summary("/link/missing_words")).hasSize(words.size() - 1);
  }

  @Test
  void aTablesOwnWordsReplaceTheUsualOnes() throws IOException {
    assertThat(
            scenario
                .keys("missing: [n.d.]", "", "id,k\na,NA\nb,NA\nc,N.D.\nd,n.d.\ne,\nf,\n")
                .link(""))
        .containsExactly("a-b");
  }

  @Test
  void aMissingEndOrWeightMakesNoEdgeAndZerosAreAnId() throws IOException {
    scenario
        .file("t.csv", "a,b,w\n0000,x,1\nNone,y,1\nz,none,1\nx,y,NA\n")
        .config(
            "tables: {t: t.csv}\nlinks: {l: {type: pairs, table: t, source: a, target: b, weight: w}}");
    assertThat(scenario.link("")).containsExactly("0000-x");
  }

  @Test
  void inspectListsThePersonCodesWithTheMostRecords() throws IOException {
    scenario
        .file(
            "t.csv",
            "id,code\n" + Scenario.rows(40, i -> i + "," + (i < 30 ? "123456789" : "P" + i / 2)))
        .config(
            "tables: {t: t.csv}\ncustomers: {table: t, id: id, person: code}\nlinks: {l: {table: t, key: id}}");
    assertThat(Cli.succeed("inspect", scenario.config()).out())
        .containsPattern("\\*\\*\\*789 +30 +likely a placeholder")
        .doesNotContain("123456789");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                      | AB 12                 | 'A\u200BB\u202F12'           | AB12
          ''                      | AB 12                 | AB\t12\u200E                 | AB-12
          ''                      | 5500123               | 5500123.0                    | 5500123.5
          type: email             | lena.v@gmail.com      | LenaV+a.b@GoogleMail.com     | lena.v@gmail.it
          type: email             | eva@münchen.example   | eva@XN--MNCHEN-3YA.example   | eva+x@münchen.example
          type: email             | tom@firma.it          | tom@firma.it (ufficio)       | t.om@firma.it
          type: phone, region: IT | 3478215906            | 3.478215906E9                | 3478215907.0
          type: phone, region: IT | 347 8215906           | cell2: 347/8215906 dopo le 9 | 347 8215907 mamma
          type: phone, region: US | (212) 555-0187 ext. 4 | +1 212 555 0187 x4           | 212-555-0187 #5
          """)
  void twoSpellingsOfOneKeyLinkAndANearOneDoesNot(
      String link, String first, String same, String other) throws IOException {
    assertThat(
            scenario
                .keys(
                    "delimiter: ';'",
                    link,
                    "id;k\na;" + first + "\nb;" + same + "\nc;" + other + "\n")
                .link(""))
        .containsExactly("a-b");
  }

  @Test
  void aBirthDateIsNeverInTheFuture() throws IOException {
    LocalDate soon = LocalDate.now(ZoneOffset.UTC).plusDays(3);
    String twoDigits =
        DateTimeFormatter.ofPattern("dd-MMM-yy", Locale.ENGLISH)
            .format(soon.withDayOfMonth(Math.min(28, soon.getDayOfMonth())).plusMonths(1));
    String meant =
        soon.withDayOfMonth(Math.min(28, soon.getDayOfMonth()))
            .plusMonths(1)
            .minusYears(100)
            .toString();
    scenario
        .file(
            "t.csv",
            "id,lat,lon,born\na,45,9,"
                + twoDigits
                + "\nb,45,9,"
                + meant
                + "\nc,46,9,"
                + soon
                + "\nd,46,9,"
                + soon
                + "\ne,47,9,0000-00-00 00:00:00\n")
        .config(
            "tables: {t: t.csv}\ncustomers: {table: t, id: id, location: {latitude: lat, longitude: lon}}\nlinks: {l: {type: birth_date, table: t, key: born}}");
    assertThat(scenario.link("")).containsExactly("a-b");
    assertThat(scenario.summary("/rows_left_out/unusable_key").asInt()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"Europe/Rome,2", "America/New_York,0"})
  void anInstantTakesItsDayInTheTablesZone(String zone, int customers) throws IOException {
    scenario
        .file("t.csv", "id,day\na,2015-12-31T23:30:00Z\nb,2016-01-01 02:00:00+02\n")
        .config(
            "tables: {t: {path: t.csv, time_zone: "
                + zone
                + "}}\ncustomers: {table: t, id: id, registered: day}\nlinks: {l: {table: t, key: id}}")
        .run("link", "--from 2016-01-01");
    assertThat(scenario.summary("/customers").asInt()).isEqualTo(customers);
    assertThat(scenario.summary("/settings/time_zone").asText()).isEqualTo(zone);
  }

  @ParameterizedTest
  @CsvSource({
    "2,2.0,q1,q1,t.csv: column 'id'",
    "2.00,2,q1,q1,c.csv: column 'id'",
    "2,2,7.0,7,t.csv: column 'q'"
  })
  void idsThatDifferOnlyAsWholeAndDecimalAreRefused(
      String record, String row, String join, String joined, String place) throws IOException {
    scenario
        .file("c.csv", "id\n1\n" + record)
        .file("t.csv", "id,q\n1,q0\n" + row + "," + join)
        .file("q.csv", "q,k\nq0,A\n" + joined + ",A")
        .config(
            "tables: {c: c.csv, t: t.csv, q: q.csv}\ncustomers: {table: c, id: id}\nlinks: {l: {table: t, via: {table: q, column: q}, key: k}}");
    assertThat(scenario.refusal("-D kith.bucket.bytes=4"))
        .contains(place, ".0', which is also written");
  }

  @Test
  void aFewRoundedKeysAreCountedAndAColumnOfThemIsRefused() throws IOException {
    assertThat(scenario.keys("", "", "id,k\na,1\nb,1\nc,2\nx,7.73E+16\ny,7.73E+16\n").link(""))
        .containsExactly("a-b");
    assertThat(scenario.summary("/rows_left_out/rounded_key").asInt()).isEqualTo(2);
    assertThat(scenario.keys("", "", "id,k\na,1\nx,7.73E+16\ny,7.73E+16\n").refusal(""))
        .contains("t.txt: most of column 'k'");
  }
}
