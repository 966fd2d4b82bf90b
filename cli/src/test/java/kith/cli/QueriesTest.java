package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import kith.core.storage.JsonFiles;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code explain}, {@code export} and {@code evaluate} against the brute-force network. */
class QueriesTest {
  private static final String MANY_TASKS = "-D kith.tasks=3 -D kith.bucket.bytes=100";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"11,0,2,lpa", "12,0.5,4,dbscan", "13,0,32,lpa", "14,0.6,1,lpa", "44,0,32,ppsoc"})
  void whatTheyPrintIsTheNetwork(int seed, double least, int threshold, String algorithm)
      throws Exception {
    RandomCustomers data = RandomCustomers.of(seed, 60);
    Path config = data.write(folder, 1);
    Files.writeString(
        config, "attributes: {a: {table: t0, value: key}}\n", StandardOpenOption.APPEND);
    Path run = folder.resolve("run");
    Cli.succeed(
        "run",
        config,
        "--output",
        run,
        "--min-points 3 --algorithm",
        algorithm,
        "--min-probability "
            + least
            + " -D kith.tasks=2 -D kith.bucket.bytes=100 -D kith.bigKeyThreshold="
            + threshold);
    double[][] weights = data.weights(least);

    Cli.succeed("export", run, "--to", folder.resolve("edges.csv"), MANY_TASKS);
    double[][] exported = new double[data.size][data.size];
    for (Map<String, String> edge : Cli.rows(folder.resolve("edges.csv"))) {
      int a = RandomCustomers.customer(edge.get("source"));
      int b = RandomCustomers.customer(edge.get("target"));
      exported[a][b] += Double.parseDouble(edge.get("weight"));
      exported[b][a] = exported[a][b];
    }
    Oracle.assertClose("weights", Doubles.concat(exported), Doubles.concat(weights));
    assertExportsLinksAndKeys(run, data, least);
    assertExplains(run, weights, new Random(seed));
    assertEvaluates(config, run, weights);
    List<String> members =
        Lists.transform(Cli.rows(run.resolve("members.csv")), row -> row.get("customer"));
    assertThat(Set.copyOf(members).size() < members.size())
        .as("overlap")
        .isEqualTo(algorithm.equals("ppsoc"));

    for (Map<String, String> first : Iterables.limit(Cli.rows(run.resolve("communities.csv")), 1)) {
      Cli.succeed(
          "export", run, "--format graphml --community 1 --to", folder.resolve("one.graphml"));
      org.w3c.dom.Document graph = xml("one.graphml");
      assertThat(
              Stream.of("node", "edge")
                  .map(tag -> "" + graph.getElementsByTagName(tag).getLength()))
          .containsExactly(first.get("size"), first.get("edges"));
      assertThat(folder.resolve("one.graphml"))
          .content(UTF_8)
          .contains("<data key=\"attribute_a\">key-");
    }
  }

  private org.w3c.dom.Document xml(String file) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(folder.resolve(file).toFile());
  }

  /** The greatest product of weights between each two customers, by Floyd and Warshall. */
  static double[][] strongestPaths(double[][] weights) {
    int n = weights.length;
    double[][] best = Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new);
    for (int via = 0; via < n; via++) {
      for (int i = 0; i < n * n; i++) {
        best[i / n][i % n] = Math.max(best[i / n][i % n], best[i / n][via] * best[via][i % n]);
      }
    }
    return best;
  }

  /**
   * The links of each pair, and the holders of each key, against those that the tables were made
   * from.
   */
  private void assertExportsLinksAndKeys(Path run, RandomCustomers data, double least)
      throws IOException {
    for (Map<String, String> edge : Cli.rows(folder.resolve("edges.csv"))) {
      Set<Integer> ends =
          Set.of(
              RandomCustomers.customer(edge.get("source")),
              RandomCustomers.customer(edge.get("target")));
      Stream<String> shared =
          data.keys.stream()
              .filter(key -> key.holders().containsAll(ends))
              .map(key -> "l" + key.link());
      Stream<String> listed =
          data.pairs.stream()
              .filter(pair -> ImmutableSet.of(pair.a(), pair.b()).equals(ends))
              .map(pair -> "listed");
      assertThat(edge.get("links"))
          .isEqualTo(Stream.concat(shared, listed).distinct().collect(joining("|")));
    }
    Path neo4j = folder.resolve("neo4j");
    Cli.succeed("export", run, "--format neo4j --keys --to", neo4j, MANY_TASKS);
    assertThat(Cli.rows(neo4j.resolve("customers.csv"))).hasSize(data.size);
    SetMultimap<String, Integer> holders = HashMultimap.create();
    Cli.rows(neo4j.resolve("holds.csv"))
        .forEach(row ->
            holders.put(
                row.get(":END_ID(Key)"), RandomCustomers.customer(row.get(":START_ID(Customer)"))));
    assertThat(Cli.rows(neo4j.resolve("keys.csv"))).hasSize(holders.keySet().size());
    assertThat(List.copyOf(Multimaps.asMap(holders).values()))
        .containsAll(
            data.keys.stream()
                .filter(key -> key.holders().size() > 1 && data.probabilities[key.link()] >= least)
                .map(RandomCustomers.Key::holders)
                .toList());
  }

  @Test
  void aRingIsExportedWithItsMembersFlagsScoresAndMoney() throws Exception {
    Path run = folder.resolve("run");
    Cli.succeed("run", Cli.EXAMPLE, "--output", run);
    Cli.succeed(
        "export", run, "--ring 1 --keys --format graphml --to", folder.resolve("ring.graphml"));
    org.w3c.dom.Document graph = xml("ring.graphml");
    XPath path = XPathFactory.newDefaultInstance().newXPath();
    Map<String, String> ring = Cli.rows(run.resolve("rings.csv")).get(0);
    assertThat(path.evaluate("count(//node[data[@key='kind']='customer'])", graph))
        .isEqualTo(ring.get("size"));
    assertThat(path.evaluate("count(//data[@key='flagged'][.='true'])", graph))
        .isEqualTo(ring.get("flagged"));
    assertThat(path.evaluate("count(//data[@key='lead_score'])", graph)).isEqualTo("8");
    assertThat(path.evaluate("count(//node[data[@key='link']='card'])", graph)).isEqualTo("3");
    assertThat(Double.parseDouble(path.evaluate("sum(//data[@key='measure_claims'])", graph)))
        .isCloseTo(Double.parseDouble(ring.get("claims")), within(1e-6));
    assertThat(Cli.refusal("export", run, "--ring 99 --to", folder.resolve("none")))
        .contains("no ring 99");
  }

  private static void assertExplains(Path run, double[][] weights, Random random) {
    int n = weights.length;
    double[][] best = strongestPaths(weights);
    for (int trial = 0; trial < 5; trial++) {
      int a = random.nextInt(n);
      int b = (a + 1 + random.nextInt(n - 1)) % n;
      String text = Cli.succeed("explain", run, RandomCustomers.id(a), RandomCustomers.id(b)).out();
      Matcher number =
          Pattern.compile(weights[a][b] > 0 ? "p = ([\\d.]+)" : "product is ([\\d.]+)")
              .matcher(text);
      assertThat(number.find() ? Double.parseDouble(number.group(1)) : 0)
          .as(text)
          .isCloseTo(weights[a][b] > 0 ? weights[a][b] : best[a][b], within(1e-6));
    }
    List<Double> listed =
        Pattern.compile("p = ([\\d.]+)")
            .matcher(Cli.succeed("explain", run, "C0").out())
            .results()
            .map(found -> Double.parseDouble(found.group(1)))
            .toList();
    double[] strongest =
        Arrays.stream(weights[0])
            .filter(p -> p > 0)
            .map(p -> -p)
            .sorted()
            .limit(10)
            .map(p -> -p)
            .toArray();
    assertThat(Doubles.toArray(listed)).containsExactly(strongest, within(1e-6));
  }

  private static void assertEvaluates(Path config, Path run, double[][] weights)
      throws IOException {
    SetMultimap<String, Integer> members = HashMultimap.create();
    Cli.rows(run.resolve("members.csv"))
        .forEach(row ->
            members.put(row.get("community"), RandomCustomers.customer(row.get("customer"))));
    Multiset<Integer> memberships = HashMultiset.create(members.values());
    double[] strength =
        Arrays.stream(weights).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    double total = Arrays.stream(strength).sum();
    double modularity =
        -IntStream.range(0, weights.length)
            .filter(u -> !memberships.contains(u))
            .mapToDouble(u -> Math.pow(strength[u] / total, 2))
            .sum();
    double conductance = 0;
    for (Collection<Integer> community : members.asMap().values()) {
      double cut = 0;
      for (int u : community) {
        for (int v = 0; v < weights.length; v++) {
          modularity +=
              community.contains(v)
                  ? (weights[u][v] - strength[u] * strength[v] / total)
                      / total
                      / memberships.count(u)
                      / memberships.count(v)
                  : 0;
          cut += community.contains(v) ? 0 : weights[u][v];
        }
      }
      double volume = community.stream().mapToDouble(u -> strength[u]).sum();
      conductance +=
          cut == 0 ? 0 : cut / Math.min(volume, total - volume) / members.keySet().size();
    }
    Cli.succeed(
        "evaluate", config, "--output", run, "--truth", run.resolve("members.csv"), MANY_TASKS);
    JsonNode found = JsonFiles.MAPPER.readTree(run.resolve("evaluation.json").toFile());
    Oracle.assertClose(
        "measures",
        Stream.of("modularity", "conductance", "coverage", "omega")
            .mapToDouble(name -> found.get(name).asDouble())
            .toArray(),
        new double[] {
          modularity, conductance, (double) memberships.elementSet().size() / weights.length, 1
        });
  }
}
