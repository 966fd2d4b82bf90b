package kith.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code match} link and {@code customers.match}, from the command line. */
class MatchTest {
  private static final People PEOPLE = new People(1500, 2);
  private static final String LINK =
      "customers: {table: t, id: id}\nlinks: {same: {type: match, table: t, fields: "
          + People.FIELDS
          + "%s}}";
  private static final String PERSONS =
      "customers: {table: t, id: id, %s match: {fields: "
          + People.FIELDS
          + "}}\nlinks: {home: {table: t, key: address, clean: address}}";
  private static final String ANNA = "Annabel,Quixley,1971-03-09,4 Yew Tree Road,0791234567";

  @TempDir Path folder;

  private Path config(String table, String rest) throws IOException {
    Path own = Files.createTempDirectory(folder, "in");
    Files.writeString(own.resolve("t.csv"), table);
    return Files.writeString(own.resolve("kith.yaml"), "tables: {t: t.csv}\n" + rest);
  }

  private static Path run(Path config, String options) {
    Cli.succeed("run", config, options, "--output", config.resolveSibling("out"));
    return config.resolveSibling("out");
  }

  /** The sets of ids that share a value in a column of records.csv, where there are several. */
  private static Set<Set<String>> groups(Path run, String column) throws IOException {
    SetMultimap<String, String> groups = HashMultimap.create();
    Cli.rows(run.resolve("records.csv")).forEach(row -> groups.put(row.get(column), row.get("id")));
    groups.removeAll("");
    return Multimaps.asMap(groups).values().stream()
        .filter(ids -> ids.size() > 1)
        .collect(toImmutableSet());
  }

  private static Set<String> groupOf(Set<Set<String>> groups, String id) {
    return groups.stream().filter(ids -> ids.contains(id)).findFirst().orElse(Set.of(id));
  }

  private static double f1(People people, Set<Set<String>> found) {
    return f1(
        people.rows.stream().collect(Collectors.toMap(People.Row::id, row -> "" + row.person())),
        found);
  }

  private static double f1(Map<String, String> personOfId, Set<Set<String>> found) {
    long right =
        found.stream()
            .mapToLong(ids -> equalPairs(Collections2.transform(ids, personOfId::get)))
            .sum();
    long claimed = found.stream().mapToLong(ids -> ids.size() * (ids.size() - 1L) / 2).sum();
    return 2.0 * right / (claimed + equalPairs(personOfId.values()));
  }

  private static long equalPairs(Collection<String> persons) {
    return HashMultiset.create(persons).entrySet().stream()
        .mapToLong(each -> each.getCount() * (each.getCount() - 1L) / 2)
        .sum();
  }

  @Test
  void theExampleIsWhatItsGeneratorWrites() {
    assertThat(Paths.get("../examples/people/people.csv")).hasContent(new People(280, 1).table());
  }

  @Test
  void aLinkGivesEachRepeatedPersonACommunityWhateverTheOrderIdsAndTasks() throws IOException {
    Path first = run(config(PEOPLE.table(), LINK.formatted("")), "");
    Set<Set<String>> found = groups(first, "community");
    assertThat(f1(PEOPLE, found)).isGreaterThan(0.97);
    assertThat(Cli.summary(first).at("/link/matches/same/persons").asInt()).isEqualTo(found.size());

    String reversed =
        Lists.reverse(PEOPLE.rows).stream()
            .map(People.Row::line)
            .collect(joining("\n", People.HEADER + "\n", "\n"));
    Path spread =
        run(
            config(reversed, LINK.formatted("")),
            "-D kith.tasks=3 -D kith.bucket.bytes=500 -D kith.split.bytes=40000");
    Cli.assertSameResult(spread, first);
    assertThat(spread.resolve("match-model.json"))
        .hasSameBinaryContentAs(first.resolve("match-model.json"));
    assertThat(spread.resolve("network/matches-0-2-00000.avro")).as("a third round").exists();

    // These ids tell who is who, as those of public test sets do.
    Map<String, String> telling =
        PEOPLE.rows.stream()
            .collect(Collectors.toMap(People.Row::id, row -> row.person() + "-" + row.id()));
    Path renamed =
        run(
            config(
                Pattern.compile("(?m)^R\\d+")
                    .matcher(PEOPLE.table())
                    .replaceAll(id -> telling.get(id.group())),
                LINK.formatted("")),
            "");
    assertThat(groups(renamed, "community"))
        .isEqualTo(
            found.stream()
                .map(ids -> ids.stream().map(telling::get).collect(toImmutableSet()))
                .collect(toImmutableSet()));
  }

  @Test
  void aRecordThatFitsTwoRelativesDoesNotTieThemTogether() throws IOException {
    Set<Set<String>> found =
        groups(
            run(
                config(
                    PEOPLE.table()
                        + """
                        a1,Annabel,Quixley,1971-03-09,4 Yew Tree Road,0791234567
                        a2,Quixley,Anabel,1971-09-03,4 YEW TREE RD,+44 791 234 567
                        b1,Arthur,Quixley,1968-11-23,4 Yew Tree Road,0791234567
                        b2,Artie,Quixley,1968-01-01,4 Yew Tree Road,0791234567
                        twin,Cecily,Quixley,1971-03-09,4 Yew Tree Road,0791234567
                        lodger,Wilfred,Ormsby,1990-05-17,4 Yew Tree Road,0791234567
                        either,A.,Quixley,,4 Yew Tree Road,0791234567
                        """,
                    LINK.formatted("")),
                ""),
            "community");
    assertThat(groupOf(found, "a1")).contains("a2").isSubsetOf("a1", "a2", "either");
    assertThat(groupOf(found, "b1")).contains("b2").isSubsetOf("b1", "b2", "either");
    assertThat(groupOf(found, "twin")).hasSize(1);
    assertThat(groupOf(found, "lodger")).hasSize(1);
  }

  @Test
  void manyNamesOnOneSetOfDetailsStayManyCustomers() throws IOException {
    String ring =
        IntStream.range(0, 6)
            .mapToObj(i ->
                "x"
                    + i
                    + ","
                    + String.valueOf((char) ('a' + i)).repeat(5)
                    + ","
                    + String.valueOf((char) ('p' + i)).repeat(7)
                    + ",1971-03-09,4 Yew Tree Road,0791234567\n")
            .collect(joining());
    Path out = run(config(PEOPLE.table() + ring, PERSONS.formatted("")), "");
    assertThat(groupOf(groups(out, "customer"), "x0")).hasSize(1);
    assertThat(groupOf(groups(out, "community"), "x0")).hasSize(6);
  }

  @Test
  void aValueThatIsFarTooCommonCountsAsMissing() throws IOException {
    Function<String, String> table =
        fillers ->
            PEOPLE.rows.stream()
                .map(row ->
                    row.id().hashCode() % 3 != 0
                        ? row.line()
                        : String.join(
                            ",",
                            row.id(),
                            row.cells().get(0),
                            row.cells().get(1),
                            fillers.formatted(row.cells().get(3))))
                .collect(joining("\n", People.HEADER + "\n", "\n"));
    Path filled = run(config(table.apply("1900-01-01,%s,1234567890"), LINK.formatted("")), "");
    Path empty = run(config(table.apply(",%s,"), LINK.formatted("")), "");
    assertThat(f1(PEOPLE, groups(filled, "community")))
        .isCloseTo(f1(PEOPLE, groups(empty, "community")), within(0.015));
    assertThat(Cli.summary(filled).at("/link/matches/same/fields/4/fillers"))
        .hasToString("[\"***890\"]");
  }

  @Test
  void aHigherThresholdMergesOnlyWhatIsSurer() throws IOException {
    Path usual = run(config(PEOPLE.table(), LINK.formatted("")), "");
    Path strict = run(config(PEOPLE.table(), LINK.formatted(", min_probability: 0.9999")), "");
    assertThat(Cli.summary(strict).get("edges").asInt())
        .isBetween(1, Cli.summary(usual).get("edges").asInt() - 1);
    assertThat(weights(strict))
        .allSatisfy(weight -> assertThat(Double.parseDouble(weight)).isGreaterThan(0.9999));
  }

  @Test
  void aHugeBlockCostsLinearWorkAndIsCounted() throws IOException {
    String crowd =
        IntStream.range(0, 3000)
            .mapToObj(i ->
                "c"
                    + i
                    + ",Annabel,Quixley,1971-03-09,4 Yew Tree Road,07"
                    + (10_000_000 + i * 7919)
                    + "\n")
            .collect(joining());
    Path config = config(PEOPLE.table() + crowd, LINK.formatted(", model: model.json"));
    Files.copy(
        run(config(PEOPLE.table(), LINK.formatted("")), "").resolve("match-model.json"),
        config.resolveSibling("model.json"));
    assertThat(Cli.succeed("run", config, "--output", folder.resolve("out")).out())
        .contains("Crowded blocks, compared in part", "of up to 3,0");
    JsonNode match = Cli.summary(folder.resolve("out")).at("/link/matches/same");
    assertThat(match.get("compared_pairs").asInt()).isBetween(3000, 3000 * 100);
    assertThat(match.get("crowded_blocks").asInt()).isPositive();
  }

  @Test
  void aStoredModelScoresAnotherTableAndIsChecked() throws IOException {
    Path model = run(config(PEOPLE.table(), LINK.formatted("")), "").resolve("match-model.json");
    People later = new People(200, 3);
    Path config = config(later.table(), LINK.formatted(", model: model.json"));
    Path copy = Files.copy(model, config.resolveSibling("model.json"));
    Path out = run(config, "");
    assertThat(out.resolve("match-model.json")).hasSameBinaryContentAs(model);
    assertThat(Cli.summary(out).at("/link/matches/same/learnt").asBoolean(true)).isFalse();
    assertThat(f1(later, groups(out, "community"))).isGreaterThan(0.97);

    String text = Files.readString(model);
    Files.writeString(copy, text.replace("\"born\"", "\"dob\""));
    assertThat(Cli.refusal("inspect", config))
        .contains("model.json has no model for the fields of 'same'", "dob: date");
    for (String damaged :
        List.of(
            text.substring(0, 900),
            "{}",
            "null",
            text.replace("\"field\" : 0", "\"field\" : 7"),
            text.replace("\"different\" : ", "\"different\" : -"))) {
      Files.writeString(copy, damaged);
      assertThat(Cli.refusal("inspect", config)).contains("model.json is not a match-model.json");
    }
  }

  @Test
  void customersAreResolvedBeforeLinkingAndExplainedWithoutWholeValues() throws IOException {
    Path config =
        config(
            PEOPLE.table()
                + "a2,"
                + ANNA
                + "\na1,Anabel,Quixley,1971-03-09,,0791234567\na3,"
                + ANNA
                + "\n",
            PERSONS.formatted(""));
    Path out = run(config, "");
    Set<Set<String>> persons = new HashSet<>(groups(out, "customer"));
    assertThat(persons.remove(Set.of("a1", "a2", "a3"))).isTrue();
    assertThat(f1(PEOPLE, persons)).isGreaterThan(0.97);
    assertThat(Files.readAllLines(out.resolve("records.csv")))
        .hasSize(PEOPLE.rows.size() + 4)
        .contains("a3,a1,");

    assertThat(Cli.succeed("explain", out, "a2 a1").out())
        .contains("a1 has 3 records: a1, a2, a3.", "a2 - a1  p = ")
        .containsPattern("first_name +\\+[\\d.]+  one typing error: \\*\\*\\*el and \\*\\*\\*el")
        .containsPattern("address +\\+0.0  missing");
    assertThat(Cli.succeed("explain", out, "a2 a3").out())
        .contains("a2 - a3")
        .containsPattern("phone +\\+[\\d.]+  the same: \\*\\*\\*567 ");
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .as("%s", file)
            .doesNotContain("791234567", "19710309", "1971-03-09")
            .doesNotContainIgnoringCase("quixley");
      }
    }
    assertCopyKeepsTheNetwork(config, out);
  }

  @Test
  void onlyRecordsWithoutACodeAreMatchedAndNoTwoCodesMerge() throws IOException {
    String table =
        PEOPLE.table().replace("\n", ",\n").replaceFirst(",\n", ",code\n")
            + "father,"
            + ANNA
            + ",F1\nson,"
            + ANNA
            + ",S1\nuncoded,"
            + ANNA
            + ",\nmoved,Other,Name,1999-09-09,,,s1\nF1,,,,,,\n"
            + "twice,Wilfred,Ormsby,1990-05-17,9 Kiln Lane,0788776655,\ntwice,Hilda,Marchant,1950-02-27,7 Ash Row,0711223344,\n";
    Set<Set<String>> persons =
        groups(run(config(table, PERSONS.formatted("person: code,")), ""), "customer");
    assertThat(Sets.union(groupOf(persons, "father"), groupOf(persons, "son")))
        .containsOnly("father", "son", "uncoded", "moved");
    assertThat(groupOf(persons, "son")).contains("moved").doesNotContain("father");
    assertThat(groupOf(persons, "F1")).hasSize(1);
  }

  @Test
  void recordsWithoutACodeAreListedAndCanBeKept() throws IOException {
    String table = "id,code,card\n1,X,k\n2,x,\n3,,k\nX,,k\n2,,\n=4,Y,\n";
    String config =
        "customers: {table: t, id: id, person: code%s}\nlinks: {card: {table: t, key: card}}";
    Path dropped = run(config(table, config.formatted("")), "");
    assertThat(Files.readAllLines(dropped.resolve("records.csv")))
        .containsExactlyInAnyOrder("id,customer,community", "1,X,", "2,X,", "3,,", "X,,", "'=4,Y,");
    assertThat(Cli.succeed("explain", dropped, "2").out()).contains("1 has 2 records: 1, 2.");
    assertThat(Cli.failure("explain", dropped, "3")).contains("left out of this run");

    Path keeping = config(table, config.formatted(", keep_uncoded: true"));
    Path kept = run(keeping, "");
    assertThat(Files.readAllLines(kept.resolve("records.csv")))
        .containsExactlyInAnyOrder(
            "id,customer,community", "1,1,1", "2,1,1", "3,3,1", "X,X,1", "'=4,'=4,");
    assertCopyKeepsTheNetwork(keeping, kept);
  }

  @Test
  void aCopyKeepsWhatALinkMatched() throws IOException {
    Path config =
        config(
            new People(200, 4).table(),
            "links: {same: {type: match, table: t, customer: id, fields: " + People.FIELDS + "}}");
    assertCopyKeepsTheNetwork(config, run(config, ""));
  }

  private void assertCopyKeepsTheNetwork(Path config, Path original) throws IOException {
    Path copy = config.resolveSibling("copy");
    Cli.succeed(
        "anonymize",
        config,
        "--key-file",
        Files.writeString(folder.resolve("key"), "a secret that is long enough"),
        "--output",
        copy);
    Path again = run(copy.resolve("kith.yaml"), "");
    assertThat(Cli.summary(again).get("customers"))
        .isEqualTo(Cli.summary(original).get("customers"));
    assertThat(weights(again)).isNotEmpty().isEqualTo(weights(original));
  }

  private static List<String> weights(Path run) throws IOException {
    Cli.succeed("export", run, "--format edges --to", run.resolveSibling("edges.csv"));
    return Cli.rows(run.resolveSibling("edges.csv")).stream()
        .map(row -> row.get("weight"))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"0,0", "1,0", "2,1", "50,1"})
  void tinyTablesOfOnePerson(int rows, int communities) throws IOException {
    String table =
        IntStream.range(0, rows)
            .mapToObj(i -> i + "," + ANNA + "\n")
            .collect(joining("", People.HEADER + "\n", ""));
    assertThat(
            groups(run(config(table, LINK.formatted("")), "--min-probability 0.99"), "community"))
        .hasSize(communities);
  }

  @Test
  void aTableWithoutDuplicatesHasNoMatchAndEqualScrapsAreNone() throws IOException {
    Set<Integer> seen = new HashSet<>();
    String table =
        PEOPLE.rows.stream()
            .filter(row -> seen.add(row.person()))
            .map(People.Row::line)
            .collect(joining("\n", People.HEADER + "\n", "\n"));
    String name = PEOPLE.rows.get(0).cells().get(0);
    Path out =
        run(
            config(table + "x," + name + ",,,,\ny," + name + ",,,,\nz,,,,,\n", LINK.formatted("")),
            "");
    Set<Set<String>> found = groups(out, "community");
    assertThat(found).hasSizeLessThan(seen.size() / 500);
    assertThat(groupOf(found, "x")).hasSize(1);
    assertThat(Cli.summary(out).at("/rows_left_out/no_key").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {born: dat}   | links.same.fields.born cannot be 'dat'; did you mean 'date'?
          {id: code}    | links.same.fields.id is the id
          {}            | links.same.fields must give the kinds of 1 to 20 columns
          {brn: date}   | 'brn'
          """)
  void aWrongFieldIsNamed(String fields, String message) throws IOException {
    assertThat(
            Cli.refusal(
                "inspect",
                config(
                    People.HEADER + "\n1," + ANNA,
                    LINK.formatted("").replace(People.FIELDS, fields))))
        .contains(message);
  }

  /** The public sets, where {@code -Dkith.data=FOLDER} says they are. */
  @ParameterizedTest
  @org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "kith.data", matches = ".+")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          historical-people/people.csv.gz | unique_id | -\\d+$        | 0.93 | {first_name: name, surname: name, dob: date, postcode_fake: code, birth_place: category, occupation: category}
          febrl/dataset3.csv              | rec_id    | -[od][a-z].*$ | 0.99 | {given_name: name, surname: name, address_1: address, postcode: code, date_of_birth: date, soc_sec_id: code}
          """)
  void publicSets(String file, String id, String endOfId, double least, String fields)
      throws IOException {
    Path out =
        run(
            Files.writeString(
                folder.resolve("kith.yaml"),
                "tables: {t: '%s'}\ncustomers: {table: t, id: %s}\nlinks: {same: {type: match, table: t, fields: %s}}"
                    .formatted(
                        Paths.get(System.getProperty("kith.data"), file).toAbsolutePath(),
                        id,
                        fields)),
            "");
    assertThat(
            f1(
                Cli.rows(out.resolve("records.csv")).stream()
                    .collect(
                        Collectors.toMap(
                            row -> row.get("id"), row -> row.get("id").replaceAll(endOfId, ""))),
                groups(out, "community")))
        .isGreaterThan(least);
  }
}
