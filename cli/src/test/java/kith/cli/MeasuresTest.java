package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures, and known cases in a table of their own, on tables small enough to add up by eye. */
class MeasuresTest {
  private static final String MEASURES =
      """
      measures:
        loss_ratio: {ratio: [claims, premium]}
        claims: {table: claims, sum: amount}
        premium: {sum: premium}
        usual: {table: claims, mean: amount}
        least: {table: claims, min: amount}
        most: {table: claims, max: amount}
        open: {table: claims, count: status, where: {status: open}}
      """;

  @TempDir Path folder;

  private Path config(String flag, String measures) throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        "id,code,card,premium\na1,A,k,0.1\na2,A,,0.2\nb,B,k,\"1.000,70 €\"\nc,C,m,0\nd,D,m,\n");
    Files.writeString(
        folder.resolve("claims.csv"),
        "id,amount,status\na1,10000000000000000.01,open\na2,0.02,open\na2,0.02,paid\nb,(0.04),open\nb,NULL,paid\nnobody,5,open\n");
    Files.writeString(
        folder.resolve("cases.csv"), "who,verdict\na2,fraud\nc,innocent\nnobody,fraud\n");
    Files.writeString(folder.resolve("ignore.txt"), "\n4111111111111111\n");
    return Files.writeString(
        folder.resolve("kith.yaml"),
        "tables: {t: t.csv, claims: claims.csv, cases: cases.csv}\ncustomers: {table: t, id: id, person: code"
            + flag
            + "}\nlinks: {card: {table: t, key: card, ignore: ignore.txt}}\n"
            + measures);
  }

  private static List<String> lastCells(Path run) throws IOException {
    return Files.readAllLines(run.resolve("communities.csv")).stream()
        .map(line -> line.replaceFirst("([^,]*,){10}", "").replaceFirst(",[^,]*", ""))
        .toList();
  }

  @Test
  void measuresAreExactOverAllOfACustomersRecordsAndInACopy() throws IOException {
    Path config =
        config(", flag: {table: cases, customer: who, where: {verdict: fraud}}", MEASURES);
    assertThat(Cli.succeed("run", config, "--output", folder.resolve("out")).out())
        .contains("Link card: no row has 1 of the keys on its ignore list, such as ***1111.");
    assertThat(lastCells(folder.resolve("out")))
        .containsExactlyInAnyOrder(
            "flagged,loss_ratio,claims,premium,usual,least,most,open",
            "1,9990009990000,10000000000000000.01,1001,2500000000000000,-0.04,10000000000000000.01,3",
            "0,,0,0,,,,0");
    JsonNode link = Cli.summary(folder.resolve("out")).get("link");
    assertThat(link.at("/cases/left_out")).hasToString("{\"unknown_customer\":1}");
    assertThat(link.at("/measures/1/rows/left_out"))
        .hasToString("{\"no_value\":1,\"unknown_customer\":1}");

    Cli.succeed(
        "anonymize",
        config,
        "--key-file",
        Files.writeString(folder.resolve("key"), "a secret that is long enough"),
        "--output",
        folder.resolve("copy"));
    Cli.succeed("run", folder.resolve("copy/kith.yaml"), "--output", folder.resolve("again"));
    assertThat(lastCells(folder.resolve("again")))
        .hasSameElementsAs(lastCells(folder.resolve("out")));
  }

  /** Policy 1 is listed twice, and has two holders. */
  @Test
  void claimsReachTheirCustomersThroughPoliciesAlsoInACopy() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "id,card\na,k\nb,k\nc,m\nd,m\n");
    Files.writeString(
        folder.resolve("policies.csv"), "number,id,live\n1,a,y\n1,a,y\n1,c,y\n2,b,y\n3,d,n\n");
    Files.writeString(
        folder.resolve("claims.csv"),
        "policy,amount,verdict,garage\n1,10,ok,g\n1,5,ok,g\n2,100,fraud,h\n3,1000,ok,g\n9,7,ok,g\n");
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            """
            tables: {t: t.csv, policies: policies.csv, claims: claims.csv}
            customers:
              table: t
              id: id
              flag: {table: policies, via: {table: claims, column: policy, equals: number, where: {verdict: fraud}}}
            links:
              card: {table: t, key: card}
              garage: {table: policies, via: {table: claims, column: policy, equals: number}, key: garage, probability: 0.1}
            measures:
              paid: {table: policies, where: {live: y}, via: {table: claims, column: policy, equals: number}, sum: amount}
            """);
    Cli.succeed(
        "anonymize",
        config,
        "--key-file",
        Files.writeString(folder.resolve("key"), "a secret that is long enough"),
        "--output",
        folder.resolve("copy"));
    for (Path own : List.of(config, folder.resolve("copy/kith.yaml"))) {
      Path out = own.resolveSibling("out");
      Cli.succeed("run", own, "--output", out);
      assertThat(lastCells(out)).containsExactlyInAnyOrder("flagged,paid", "1,115", "0,15");
      assertThat(Cli.summary(out).get("edges").asInt()).isEqualTo(4);
      assertThat(Cli.summary(out).at("/link/measures/0/rows/left_out"))
          .hasToString("{\"filtered\":1,\"unknown_customer\":1}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          measures: {size: {sum: premium}}                    | measures.size is the name of a column that Kith writes
          measures: {x: {sum: premium, max: premium}}         | measures.x needs exactly one of
          measures: {x: {ratio: [x, y]}}                      | measures.x.ratio must name two other measures
          measures: {x: {table: claims, sum: status}}         | column 'status' holds 'open', which is not a number
          measures: {x: {table: claims, customer: status, count: id}} | measure 'x': 6 of its 6 rows name no known customer
          cleared: cleared.csv                                | cleared has nothing to clear
          """)
  void aFaultIsNamed(String settings, String message) throws IOException {
    assertThat(Cli.failure("run", config("", settings), "--output", folder.resolve("out")))
        .contains(message);
  }
}
