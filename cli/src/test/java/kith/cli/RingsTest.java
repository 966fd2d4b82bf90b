package kith.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.storage.JsonFiles;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rings, leads and cleared ties, on a made-up {@link Bank}. */
class RingsTest {
  private static final String OPTIONS = "--min-probability 0.4";

  @TempDir static Path bank;
  @TempDir Path folder;
  private static Path config;
  private static Path run;

  @BeforeAll
  static void search() throws IOException {
    config = new Bank(20_000, 12, 5).write(bank);
    run = bank.resolve("out");
    assertThat(Cli.succeed("run", config, OPTIONS, "--output", run).out())
        .containsPattern("Rings: \\d+ strong")
        .contains("  1. Score 1.00. ", "Leads: ");
  }

  private static Map<String, Set<String>> members(Path file) throws IOException {
    SetMultimap<String, String> members = LinkedHashMultimap.create();
    Cli.rows(file).forEach(row -> members.put(row.get("ring"), row.get("customer")));
    return Multimaps.asMap(members);
  }

  /** The kinds of the planted rings that one of the first 24 found matches by half or more. */
  private static List<Bank.Kind> kindsFound(Path out) throws IOException {
    List<Set<String>> found =
        members(out.resolve("ring-members.csv")).values().stream().limit(24).toList();
    return members(bank.resolve("truth-rings.csv")).entrySet().stream()
        .filter(ring ->
            found.stream()
                .anyMatch(other ->
                    2 * Sets.intersection(ring.getValue(), other).size()
                        >= Sets.union(ring.getValue(), other).size()))
        .map(ring -> Bank.kindOf(Integer.parseInt(ring.getKey())))
        .toList();
  }

  private Path profileWith(String settings) throws IOException {
    Path changed =
        Files.writeString(Files.createTempFile(bank, "kith", ".yaml"), Bank.CONFIG + settings);
    Cli.succeed("run", changed, OPTIONS, "--network", run, "--output", folder.resolve("out"));
    return folder.resolve("out");
  }

  @Test
  void everyKindOfRingIsFoundWithAndWithoutKnownCases() throws IOException {
    assertThat(kindsFound(run)).hasSizeGreaterThanOrEqualTo(10).contains(Bank.Kind.values());
    Path blind =
        Files.writeString(
            bank.resolve("blind.yaml"),
            Bank.CONFIG.replace(", flag: {table: cases}", "") + "rings: {}");
    Cli.succeed("run", blind, OPTIONS, "--output", folder);
    assertThat(kindsFound(folder)).hasSizeGreaterThanOrEqualTo(9).contains(Bank.Kind.values());
    assertThat(Files.readString(run.resolve("rings.csv")))
        .startsWith(
            "ring,score,size,flagged,reasons,evidence,new,previous_size,paid,payments,income,paid_over_income\n")
        .contains(
            "The keys cross",
            "an open chain",
            "customers share mobile ***",
            "far more than chance",
            "are known cases",
            "times the usual");
    assertThat(Cli.summary(run).at("/profile/rings/household_links").toString())
        .contains("residence")
        .doesNotContain("mobile", "handset");
  }

  @Test
  void withoutRingsNoneIsStrong() throws IOException {
    Cli.succeed(
        "run", new Bank(20_000, 0, 6).write(folder), OPTIONS, "--output", folder.resolve("out"));
    assertThat(Cli.rows(folder.resolve("out/rings.csv")))
        .hasSizeBetween(0, 20)
        .allSatisfy(ring -> assertThat(Double.parseDouble(ring.get("score"))).isLessThan(0.7));
  }

  @Test
  void leadsAreTheHiddenMembersAndNameAKnownCase() throws IOException {
    List<Map<String, String>> truth = Cli.rows(bank.resolve("truth-rings.csv"));
    Set<String> hidden =
        truth.stream()
            .filter(row -> row.get("known").equals("0"))
            .map(row -> row.get("customer"))
            .collect(toImmutableSet());
    Set<String> cases =
        Cli.rows(bank.resolve("cases.csv")).stream()
            .map(row -> row.get("client"))
            .collect(toImmutableSet());
    List<Map<String, String>> leads = Cli.rows(run.resolve("leads.csv"));
    assertThat(
            leads.subList(0, hidden.size()).stream()
                .filter(lead -> hidden.contains(lead.get("customer")))
                .count())
        .isGreaterThan(hidden.size() * 3L / 4);
    assertThat(Lists.transform(leads, lead -> -Double.parseDouble(lead.get("score")))).isSorted();
    assertThat(Lists.transform(leads, lead -> lead.get("customer")))
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(cases);
    assertThat(leads.stream().map(lead -> lead.get("nearest_case")).filter(name -> !name.isEmpty()))
        .isNotEmpty()
        .isSubsetOf(cases);

    // The relatives of a lone case are listed, but far down.
    assertThat(
            leads.stream()
                .filter(
                    lead -> lead.get("via").startsWith("residence") && lead.get("ring").isEmpty()))
        .isNotEmpty()
        .allSatisfy(lead -> assertThat(Double.parseDouble(lead.get("score"))).isLessThan(0.5));
    Map<String, Map<String, String>> communities =
        Maps.uniqueIndex(Cli.rows(run.resolve("communities.csv")), row -> row.get("community"));
    assertThat(leads.stream().filter(lead -> !lead.get("community").isEmpty()))
        .isNotEmpty()
        .allSatisfy(lead ->
            assertThat(communities.get(lead.get("community")))
                .containsAllEntriesOf(
                    Maps.filterKeys(lead, Set.of("size", "flagged", "flag_surprise")::contains)));
  }

  @Test
  void theResultIsTheSameOnManyTasksAndRingsIgnoreTheCommunities() throws IOException {
    Cli.succeed(
        "run",
        config,
        OPTIONS,
        "-D kith.tasks=3 -D kith.bucket.bytes=20000 --output",
        folder.resolve("spread"));
    Cli.assertSameResult(folder.resolve("spread"), run);
    Cli.succeed(
        "run",
        config,
        "--algorithm dbscan --min-probability 0.9 --network",
        run,
        "--output",
        folder.resolve("other"));
    assertThat(folder.resolve("other/rings.csv")).hasSameBinaryContentAs(run.resolve("rings.csv"));
  }

  @Test
  void whatIsClearedLeavesRingsAndLeadsAndRowsThatMatchNothingAreNamed() throws IOException {
    List<String> first = List.copyOf(members(run.resolve("ring-members.csv")).get("1"));
    Map<String, String> lead =
        Cli.rows(run.resolve("leads.csv")).stream()
            .filter(row ->
                row.get("via").matches("residence.*\\(2 holders\\)") && row.get("ring").isEmpty())
            .findFirst()
            .orElseThrow();
    Files.writeString(
        bank.resolve("cleared.csv"),
        "Customer;Other;note\n"
            + first.get(0)
            + ";;seen\n"
            + lead.get("nearest_case")
            + ";"
            + lead.get("customer")
            + ";married\nnobody;;\nc1;c9999;\n");
    Path out = profileWith("cleared: cleared.csv");
    assertThat(Cli.rows(out.resolve("ring-members.csv")))
        .extracting(row -> row.get("customer"))
        .contains(first.get(1))
        .doesNotContain(first.get(0));
    assertThat(Cli.rows(out.resolve("leads.csv")))
        .extracting(row -> row.get("customer"))
        .doesNotContain(first.get(0), lead.get("customer"));
    assertThat(Cli.summary(out).at("/profile/rings/unmatched_cleared")).hasToString("[3,4]");
  }

  @Test
  void heldOutCasesAreFoundFarMoreOftenThanByChance() throws IOException {
    Path out = profileWith("");
    Cli.succeed("evaluate", config, "--holdout 0.5 --output", out);
    JsonNode found = JsonFiles.MAPPER.readTree(out.resolve("evaluation.json").toFile());
    int cases = Cli.rows(bank.resolve("cases.csv")).size();
    int hidden = found.get("cases_held_out").asInt();
    assertThat(hidden).isBetween(cases / 3, 2 * cases / 3);
    assertThat(found.get("precision_by_chance").asDouble())
        .isEqualTo(hidden / (Cli.summary(out).get("customers").asDouble() - cases + hidden));
    assertThat(found.get("precision_at_100").asDouble())
        .isGreaterThan(10 * found.get("precision_by_chance").asDouble());
    assertThat(out.resolve("leads.csv")).hasSameBinaryContentAs(run.resolve("leads.csv"));
    assertThat(Cli.refusal("evaluate", config, "--holdout 2 --output", out)).contains("--holdout");
  }

  @Test
  void theMeasuresOfRingsAndCommunitiesAreThoseOfTheirMembersRows() throws IOException {
    ListMultimap<String, BigDecimal> payments = ArrayListMultimap.create();
    Cli.rows(bank.resolve("payments.csv"))
        .forEach(row -> payments.put(row.get("client"), new BigDecimal(row.get("amount"))));
    for (List<String> files :
        List.of(
            List.of("ring", "rings.csv", "ring-members.csv"),
            List.of("community", "communities.csv", "members.csv"))) {
      ListMultimap<String, BigDecimal> ofGroup = ArrayListMultimap.create();
      Cli.rows(run.resolve(files.get(2)))
          .forEach(row -> ofGroup.putAll(row.get(files.get(0)), payments.get(row.get("customer"))));
      for (Map<String, String> row : Cli.rows(run.resolve(files.get(1)))) {
        List<BigDecimal> amounts = ofGroup.get(row.get(files.get(0)));
        assertThat(new BigDecimal(row.get("paid")))
            .isEqualByComparingTo(amounts.stream().reduce(BigDecimal::add).orElseThrow());
        assertThat(row.get("payments")).isEqualTo("" + amounts.size());
      }
    }
  }

  @Test
  void aCardAcrossTwoHomesIsATieEvenWhereEveryFamilySharesEverything() throws IOException {
    new Scenario(folder)
        .file(
            "t.csv",
            "id,home,card,phone\n"
                + Scenario.rows(1200, i -> "c" + i + (",k" + i / 2).repeat(3))
                + Scenario.rows(
                    6, i -> "r" + i + ",own" + i + ",a" + i / 2 + ",b" + (i + 1) % 6 / 2))
        .config(
            "tables: {t: t.csv}\ncustomers: {table: t, id: id}\nrings: {}\nlinks: {home: {table: t, key: home}, card: {table: t, key: card}, phone: {table: t, key: phone}}")
        .run("run", "");
    assertThat(members(folder.resolve("out/ring-members.csv")).values())
        .containsExactly(Set.of("r0", "r1", "r2", "r3", "r4", "r5"));
  }
}
