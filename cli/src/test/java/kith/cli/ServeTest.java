package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The explorer's answers against brute force and the CSV files, its guards, and what becomes of its
 * verdicts.
 */
class ServeTest {
  @TempDir Path folder;

  private static List<String> ids(JsonNode rows) {
    return Lists.newArrayList(Iterables.transform(rows, row -> row.get("id").asText()));
  }

  @ParameterizedTest
  @CsvSource({"21,0,2", "22,0.5,3", "23,0,32", "24,0.3,1", "25,0.6,2", "26,0,4"})
  void pathsNeighboursAndKeysAreThoseOfTheNetwork(int seed, double least, int threshold)
      throws Exception {
    RandomCustomers data = RandomCustomers.of(seed, 40);
    Path run = folder.resolve("run");
    Cli.succeed(
        "run",
        data.write(folder, 1),
        "--output",
        run,
        "--min-probability "
            + least
            + " -D kith.tasks=3 -D kith.bucket.bytes=100 -D kith.bigKeyThreshold="
            + threshold);
    double[][] weights = data.weights(least);
    double[][] best = QueriesTest.strongestPaths(weights);
    try (Served served = new Served(run)) {
      for (int a = 0; a < data.size; a++) {
        JsonNode customer = served.get("customer", "id", "C" + a);
        double[] strongest =
            Arrays.stream(weights[a])
                .filter(p -> p > 0)
                .map(p -> -p)
                .sorted()
                .map(p -> -p)
                .toArray();
        assertThat(customer.get("neighbours").asInt()).isEqualTo(strongest.length);
        assertThat(
                Streams.stream(customer.get("ties"))
                    .mapToDouble(tie -> tie.get("probability").asDouble())
                    .toArray())
            .containsExactly(
                Arrays.copyOf(strongest, Math.min(25, strongest.length)), within(1e-9));
        for (int b = 0; b < a; b++) {
          JsonNode view = served.get("path", "id", "C" + a, "to", "C" + b);
          int at = a;
          double product = 1;
          for (JsonNode step : view.get(weights[a][b] > 0 ? "direct" : "path")) {
            int next = RandomCustomers.customer(step.at("/other/id").asText());
            product *= weights[at][next];
            at = next;
          }
          assertThat(at == b ? product : 0)
              .as("%s", view)
              .isCloseTo(weights[a][b] > 0 ? weights[a][b] : best[a][b], within(1e-9));
        }
      }
      for (int key = 0; key < data.keys.size(); key++) {
        List<String> holders =
            data.keys.get(key).holders().stream().map(RandomCustomers::id).toList();
        List<List<String>> found = new ArrayList<>();
        for (JsonNode hit : served.post("search", "text", "KEY-" + key).get("hits")) {
          found.add(
              hit.get("view").asText().equals("key")
                  ? Ordering.natural()
                      .sortedCopy(
                          ids(served.get("key", "id", hit.get("ref").asText()).get("members")))
                  : List.of(hit.get("ref").asText()));
        }
        assertThat(found).contains(Ordering.natural().sortedCopy(holders));
      }
      assertThat(served.search("KEY-" + data.keys.size())).isEmpty();
    }
  }

  /** It is large enough for each file to have several blocks. */
  @Test
  void anyoneIsFoundInTheirCommunityAndDamageIsNoticed() throws Exception {
    Scenario scenario = new Scenario(folder);
    scenario
        .keys(
            "",
            "",
            "id,k\n"
                + Scenario.rows(
                    30_000, i -> "José " + i + "," + (i < 3000 ? "agent" : "card" + i / 3)))
        .run("run", "-D kith.tasks=2");
    try (Served served = new Served(scenario.out())) {
      List<Map<String, String>> members = Cli.rows(scenario.out().resolve("members.csv"));
      for (int row = 0; row < members.size(); row += 499) {
        String id = members.get(row).get("customer");
        assertThat(served.search(id.replace("José", "JOSE")))
            .singleElement()
            .asString()
            .startsWith("customer " + id + ":");
        JsonNode customer = served.get("customer", "id", id);
        assertThat(customer.at("/roles/0/community").asText())
            .isEqualTo(members.get(row).get("community"));
        assertThat(customer.get("neighbours").asText()).isEqualTo(members.get(row).get("degree"));
      }
      assertThat(served.search("9001")).containsExactly("community Community 9001: 3 members");
      assertThat(ids(served.get("community", "id", 1, "from", 2990).get("members")))
          .isEqualTo(Lists.transform(members.subList(2990, 3000), row -> row.get("customer")));
      String agent = served.post("search", "text", "agent").at("/hits/0/ref").asText();
      assertThat(
              served.get("graph", "open", "k" + agent, "open", "k" + agent).at("/picture/members"))
          .hasSize(49);
    }
    for (String name : List.of("profiles/lookup-0000%d.index", "network/customers-0000%d.avro")) {
      Path copy = folder.resolve(name.substring(0, 3));
      org.apache.commons.io.FileUtils.copyDirectory(scenario.out().toFile(), copy.toFile());
      for (int part = 0; part < 2; part++) {
        byte[] bytes = Files.readAllBytes(copy.resolve(name.formatted(part)));
        for (int at = 1000; at < bytes.length; at += 1000) {
          bytes[at] ^= 1;
        }
        Files.write(copy.resolve(name.formatted(part)), bytes);
      }
      assertThat(Cli.failure("explain", copy, CharBuffer.wrap("José 7")))
          .contains("is missing or damaged");
    }
  }

  @Test
  void aKeyIsFoundByItsLinksOwnWordsWhenTheirFileIsGone() throws Exception {
    Scenario scenario =
        new Scenario(folder)
            .config(
                "tables: {t: t.csv}\nlinks: {l: {table: t, customer: id, key: k, clean: address, words: w.txt}}")
            .file("t.csv", "id,k\na,4 rue Foch\nb,4 r Foch\n")
            .file("w.txt", "rue = r, ruelle\n");
    scenario.run("run", "");
    Files.delete(scenario.config().resolveSibling("w.txt"));
    try (Served served = new Served(scenario.out())) {
      String key = served.post("search", "text", "4 Ruelle Foch").at("/hits/0/ref").asText();
      assertThat(ids(served.get("key", "id", key).get("members")))
          .containsExactlyInAnyOrder("a", "b");
    }
  }

  @Test
  void aKeyIsFoundInAnySpellingThatItsLinkTakes() throws Exception {
    new Scenario(folder)
        .file(
            "t.csv",
            "id,phone,mail,street,zip,card\na,+39 348 5550142,Ann.Lee@gmail.com,12 High Street,E1,4111111111111111\nb,3485550142,annlee@gmail.com,12 High St.,E1,4000000000000002\n")
        .config(
            """
            tables: {t: t.csv}
            customers: {table: t, id: id}
            links:
              phone: {type: phone, table: t, key: phone, region: IT}
              mail: {type: email, table: t, key: mail}
              home: {table: t, key: [street, zip], clean: address}
              card: {table: t, key: card}
            """)
        .run("run", "");
    try (Served served = new Served(folder.resolve("out"))) {
      assertThat(served.search("348 555-0142")).containsExactly("key phone ***0142: 2 holders");
      assertThat(served.search("a.nnlee+x@GMAIL.com"))
          .containsExactly("key mail a***@gmail.com: 2 holders");
      assertThat(served.search("12 HIGH ST, e1")).singleElement().asString().startsWith("key home");
      assertThat(served.search("4111 1111 1111 1111"))
          .containsExactly("customer a: the only holder of card ***1111");
      assertThat(served.search("4222222222221111")).isEmpty();
    }
    Files.delete(folder.resolve("out/network/.secret"));
    try (Served served = new Served(folder.resolve("out"))) {
      assertThat(served.post("search", "text", "4111111111111111").toString())
          .contains("\"hits\":[]", "Keys cannot be searched");
    }
  }

  @Test
  void aRequestWithoutTheTokenOrForAnotherHostGetsNoData() throws Exception {
    new Scenario(folder).keys("", "", "id,k\nanna,1\nbert,1\n").run("run", "");
    try (Served served = new Served(folder.resolve("out"))) {
      String token = served.address.getQuery();
      assertThat(served.raw("GET /api/community?id=1&" + token, "localhost:8080"))
          .startsWith("HTTP/1.1 200")
          .contains("bert");
      for (String request :
          List.of("GET /?", "GET /api/community?id=1&", "GET /case?id=1&", "POST /api/verdict?")) {
        for (String wrong : List.of("", "token=", token.substring(0, token.length() - 1))) {
          assertThat(served.raw(request + wrong, "127.0.0.1"))
              .startsWith("HTTP/1.1 403")
              .doesNotContain("bert", "<script");
        }
        assertThat(served.raw(request + token, "localhost.example"))
            .startsWith("HTTP/1.1 403")
            .doesNotContain("bert", "<script");
      }
      assertThat(served.address.getHost()).isEqualTo("127.0.0.1");
      assertThat(served.get("community", "id", "x").get("error").asText()).contains("whole number");
      assertThat(served.get("customer", "id", "~000000.1").get("error").asText())
          .contains("another run");
      assertThat(Cli.refusal("serve", folder.resolve("out"), "--port " + served.address.getPort()))
          .contains("--port");
    }
  }

  private static List<String> leads(Path run) throws IOException {
    return Lists.transform(Cli.rows(run.resolve("leads.csv")), row -> row.get("customer"));
  }

  private static String idOf(Path run, String record) throws IOException {
    return Cli.rows(run.resolve("records.csv")).stream()
        .filter(row -> row.get("id").equals(record))
        .findFirst()
        .orElseThrow()
        .get("customer");
  }

  @Test
  void verdictsSurviveTwoWritersAndAnOverwriteAndReachEveryLaterRun() throws Exception {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    Path third = folder.resolve("third");
    Cli.succeed("run", Cli.EXAMPLE, "--output", first);
    List<String> decided =
        List.of(idOf(first, "C2021"), idOf(first, "C2005"), idOf(first, "C1990"));
    assertThat(leads(first)).containsAll(decided);
    try (Served one = new Served(first);
        Served other = new Served(first)) {
      one.decide("cleared", "C2021", "C2012");
      other.decide("confirmed", "C2005", "");
      one.decide("cleared", "C1990", "");
      other.decide("reopened", "C1990", "");
      List<Callable<JsonNode>> notes =
          IntStream.range(0, 20)
              .<Callable<JsonNode>>mapToObj(i ->
                  () ->
                      (i % 2 == 0 ? one : other)
                          .post(
                              "verdict",
                              "verdict",
                              "reopened",
                              "customer",
                              "C0001",
                              "note",
                              "=note, \"" + i + "\"\nmore"))
              .toList();
      ForkJoinPool.commonPool().invokeAll(notes);

      assertThat(Cli.succeed("run", Cli.EXAMPLE, "--output", first, "--overwrite").out())
          .contains("Verdicts from the explorer: 2.");

      assertThat(leads(first))
          .doesNotContain(decided.get(0), decided.get(1))
          .contains(decided.get(2));
      assertThat(one.get("customer", "id", "C2005").at("/person/flagged").asBoolean()).isTrue();
      assertThat(other.get("verdicts").findValuesAsText("note"))
          .hasSize(24)
          .contains("=note, \"7\"\nmore");

      Cli.succeed("run", Cli.EXAMPLE, "--output", second, "--previous", first);
      one.decide("cleared", "C1990", ""); // Too late for the second run.
    }
    Cli.succeed("run", Cli.EXAMPLE, "--output", third, "--previous", second);
    org.apache.commons.io.FileUtils.deleteDirectory(first.toFile());
    org.apache.commons.io.FileUtils.deleteDirectory(second.toFile());
    assertThat(Cli.succeed("profile", Cli.EXAMPLE, "--output", third, "--overwrite").out())
        .contains("Verdicts from the explorer: 3.");
    assertThat(leads(third)).doesNotContainAnyElementsOf(decided);
  }

  @Test
  void verdictsCanLiveElsewhereAndOnesThatMatchNobodyAreCounted() throws Exception {
    Scenario scenario = new Scenario(folder);
    Path shared = Files.createDirectory(folder.resolve("shared"));
    scenario.keys("", "", "id,k\na,1\nb,1\nc,1\n").run("run", "--verdicts " + shared);
    try (Served served = new Served(scenario.out())) {
      served.decide("confirmed", "a", "");
      served.decide("cleared", "c", "");
    }
    assertThat(shared.toFile().list()).hasSize(2);
    assertThat(scenario.keys("", "", "id,k\na,1\nb,1\n").run("run", "").out())
        .contains("explorer: 2, of which 1 on somebody who is no customer");
    assertThat(Cli.rows(scenario.out().resolve("members.csv")))
        .extracting(row -> row.get("flagged"))
        .containsExactly("true", "false");
    Files.writeString(shared.resolve("typed.csv"), "customer\nb\n");
    assertThat(Cli.refusal("run", scenario.config(), "--output", scenario.out(), "--resume"))
        .contains("typed.csv, row 1");
  }

  @Test
  void aVerdictFollowsItsCustomerToAnotherId() throws Exception {
    String config =
        "tables: {t: t.csv}\nlinks: {l: {table: t, key: k}}\ncustomers: {table: t, id: id, person: code}";
    Scenario scenario = new Scenario(folder).config(config);
    scenario.file("t.csv", "id,code,k\nr1,OLD,1\nr2,B,1\nr3,C,1\n").run("run", "");
    try (Served served = new Served(scenario.out())) {
      served.decide("confirmed", "r1", "");
      served.decide("cleared", "r2", "r3");
      assertThat(
              scenario
                  .file("t.csv", "id,code,k\nr0,NEW,1\nr1,NEW,1\nr2,B,1\nr3,B,1\n")
                  .run("run", "")
                  .out())
          .contains("explorer: 2, of which 1");
      JsonNode customer = served.get("customer", "id", "r0");
      assertThat(customer.at("/person/flagged").asBoolean()).isTrue();
      assertThat(customer.at("/verdicts/0/verdict").asText()).isEqualTo("confirmed");
      assertThat(served.get("customer", "id", "r2").get("verdicts")).isEmpty();
      served.decide("reopened", "r0", "");
      scenario.run("run", "");
      assertThat(served.get("customer", "id", "r0").at("/person/flagged").asBoolean()).isFalse();
    }
  }

  @Test
  void ringsKeepTheirNumbersWhenTheRunIsRepeatedAsTheDocsSay() throws Exception {
    Path run = folder.resolve("run");
    Cli.succeed("run", Cli.EXAMPLE, "--output", run);
    try (Served served = new Served(run)) {
      for (int ring = 1; ring <= 2; ring++) {
        for (String member : ids(served.get("ring", "id", ring).get("members"))) {
          served.decide("cleared", member, "");
        }
        Cli.succeed("run", Cli.EXAMPLE, "--output", run, "--previous", run, "--resume");
        assertThat(served.get("ring", "id", ring).has("error")).isTrue();
        assertThat(ids(served.get("ring", "id", 3).get("members"))).contains("C2005");
      }
    }
  }
}
