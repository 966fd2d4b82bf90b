package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
  @TempDir Path folder;
  private final Random random = new Random(1);

  private void table(
      String name, String header, int rows, java.util.function.IntFunction<List<Object>> cells)
      throws IOException {
    List<String> lines = Lists.newArrayList(header);
    IntStream.range(0, rows).forEach(row -> lines.add(Joiner.on(',').join(cells.apply(row))));
    Files.write(folder.resolve(name + ".csv"), lines);
  }

  /** The draft's settings, without its comments. */
  private String draft(String... tables) throws IOException {
    Cli.succeed(
        Stream.concat(
                Stream.of("init --to", folder.resolve("draft.yaml")),
                Stream.of(tables).map(name -> folder.resolve(name + ".csv")))
            .toArray());
    return Files.readString(folder.resolve("draft.yaml")).replaceAll("(?m)^ *#.*\n", "");
  }

  private Path run() {
    Cli.succeed("run", folder.resolve("draft.yaml"), "--output", folder.resolve("out"));
    return folder.resolve("out");
  }

  @Test
  void aWideTableLinksOnItsKeysAlone() throws IOException {
    table(
        "claims",
        "policy_number,incident_date,Risk,age,Agent Code,AgentName,BankAccount,annual_premium,claim_amount,is_fraud",
        2000,
        row -> {
          int agent = random.nextInt(40);
          return List.of(
              100_000 + row,
              "3/" + (1 + random.nextInt(28)) + "/2015",
              random.nextBoolean() ? "Low" : "High",
              18 + random.nextInt(60),
              agent,
              "Agency " + (char) ('A' + agent % 20) + (char) ('a' + agent / 20),
              1_000_000_000 + random.nextInt(20_000),
              "€" + (500 + random.nextInt(400)) + ".50",
              random.nextInt(9000),
              random.nextInt(20) == 0 ? "Y" : "N");
        });
    String draft = draft("claims");
    assertThat(draft)
        .contains(
            "id: policy_number",
            "flag: is_fraud",
            "ratio: [claim_amount, annual_premium]",
            "rings: {}")
        .contains(
            "key: \"Agent Code\", probability: 0.1",
            "key: BankAccount, clean: alphanumeric, probability: 0.9")
        .doesNotContain("incident_date", "Risk", "key: age", "AgentName");
    // The flags fall at random, so no tie may make a good lead.
    assertThat(Cli.rows(run().resolve("leads.csv")))
        .filteredOn(lead -> Double.parseDouble(lead.get("score")) > 0.5)
        .hasSizeLessThan(20);
  }

  @Test
  void idsVerdictsAndSharingAreFoundAcrossTables() throws IOException {
    table(
        "users",
        "id,mail,created_at",
        9000,
        row -> List.of(row + 1, "u" + row + "@shop.example", 1_500_000_000 + 999 * row));
    // The first rows hold each shop once, so only the whole table shows that it is a crowd.
    table(
        "orders",
        "id,UserID,purchase_value,device_id,status,outlet",
        60_000,
        row ->
            List.of(
                row + 1,
                1 + random.nextInt(9000),
                9 + random.nextInt(99),
                "d" + random.nextInt(400_000),
                row % 500 == 0 ? "fraud" : "ok",
                "S" + row % 5000));
    Files.writeString(folder.resolve("orders.csv"), "1,2,3,4,5,6,7,8\n", StandardOpenOption.APPEND);
    assertThat(draft("users", "orders"))
        .contains(
            "table: users\n  id: id",
            "registered: created_at",
            "allow_bad_rows: 1",
            "flag: {table: orders, customer: UserID, where: {status: fraud}}",
            "type: email",
            "key: device_id, probability: 0.9",
            "key: outlet, probability: 0.1",
            "sum: purchase_value")
        .doesNotContain("key: id");
    assertThat(run().resolve("rings.csv")).exists();
  }

  /** Each customer pays for ten orders with one card, which makes that no shared key. */
  @Test
  void aTableThatBelongsToAnotherIsJoinedThroughIt() throws IOException {
    table(
        "customers",
        "id,name,since",
        300,
        row -> List.of(row, "N" + (char) ('a' + row % 26), "2020-01-01"));
    table(
        "orders",
        "id,customer_id,note",
        3000,
        row -> List.of(row, row / 10, "leave it by the door " + row % 70));
    table(
        "payments",
        "id,order_id,card_number,card_last4,amount",
        3000,
        row -> List.of(row, row, 4_000_000_000_000_000L + row / 10, 1000 + row % 900, "9.99"));
    table("chargebacks", "order_id,day", 5, row -> List.of(100 * row, "2021-01-01"));
    String through = "{table: orders, customer: customer_id, via: {table: ";
    assertThat(draft("customers", "orders", "payments", "chargebacks"))
        .contains(
            "flag: " + through + "chargebacks, column: order_id, equals: id}}",
            through
                + "payments, column: order_id, equals: id}, key: card_number, clean: alphanumeric, probability: 0.9")
        .doesNotContain("key: note", "key: card_last4");
    assertThat(Cli.summary(run()).at("/link/flagged").asInt()).isEqualTo(5);
  }

  @Test
  void repeatedPersonsAreMatched() throws IOException {
    Files.copy(Cli.EXAMPLE.resolveSibling("../people/people.csv"), folder.resolve("people.csv"));
    assertThat(draft("people")).contains("match: {fields: {", ": name", ": date");
  }

  @Test
  void aDraftWithoutLinksSaysWhatToAdd() throws IOException {
    table(
        "customers",
        "customer_id,age,segment",
        200,
        row -> List.of("C" + row, 20 + row % 50, row % 2 == 0 ? "gold" : "basic"));
    assertThat(draft("customers")).endsWith("links:\n");
    assertThat(folder.resolve("draft.yaml"))
        .content()
        .contains("Add a table of their phones", "segment (a category of 2)");
  }
}
