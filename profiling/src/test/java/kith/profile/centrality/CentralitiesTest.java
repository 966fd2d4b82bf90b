package kith.profile.centrality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import kith.core.collect.IntLists;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import kith.profile.graph.CliqueGraph;
import kith.profile.graph.TwinGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CentralitiesTest {
  private static final PathBudget EXACT = PathBudget.ofEach(1e18, 1);

  private static Measures measure(CliqueGraph graph, PathBudget budget) {
    return new Centralities(graph, budget).computeAll();
  }

  private static CliqueGraph graph(int size, List<int[]> cliques, int... ends) {
    IntLists.Builder lists = new IntLists.Builder();
    cliques.forEach(clique -> lists.addList(IntArrayList.wrap(clique)));
    return CliqueGraph.of(size, lists.build(), IntArrayList.wrap(ends));
  }

  private static int[] range(int from, int to) {
    return IntStream.range(from, to).toArray();
  }

  private static int[] chain(int size) {
    return IntStream.range(1, 2 * size - 1).map(end -> end / 2).toArray();
  }

  /** The subgraph of some customers, with keys above the threshold as cliques. */
  private static CliqueGraph graphOf(RandomCustomers data, List<Integer> members, int threshold) {
    List<int[]> cliques =
        data.keys.stream()
            .filter(
                key -> key.holders().size() > threshold && members.contains(key.holders().first()))
            .map(key -> key.holders().stream().mapToInt(members::indexOf).toArray())
            .toList();
    double[][] weights = data.weights(0);
    double[][] covered = data.weights(key -> key.holders().size() > threshold, false);
    IntArrayList ends = new IntArrayList();
    for (int a = 0; a < members.size(); a++) {
      for (int b = 0; b < a; b++) {
        if (weights[members.get(a)][members.get(b)] > 0
            && covered[members.get(a)][members.get(b)] == 0) {
          ends.addElements(ends.size(), new int[] {a, b});
        }
      }
    }
    return graph(members.size(), cliques, ends.toIntArray());
  }

  @Test
  void everyMeasureEqualsJGraphTAtEveryThreshold() {
    for (int seed = 0; seed < 400; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 60);
      double[][] weights = data.weights(0);
      for (Set<Integer> component : Oracle.components(weights, Ints.asList(range(0, data.size)))) {
        if (component.size() < 2) {
          continue;
        }
        List<Integer> members = ImmutableList.sortedCopyOf(component);
        Map<String, double[]> expected = Oracle.memberMeasures(weights, members);
        Map<String, Double> whole = Oracle.communityMeasures(weights, members);
        for (int threshold : new int[] {1, 4, 1000}) {
          CliqueGraph graph = graphOf(data, members, threshold);
          Measures found =
              Objects.requireNonNullElseGet(
                  seed % 2 == 0 ? Centralities.atAGlance(graph) : null,
                  () -> measure(graph, EXACT));
          Oracle.assertClose(
              "degree",
              Arrays.stream(found.degrees()).asDoubleStream().toArray(),
              expected.get("degree"));
          Oracle.assertClose("closeness", found.closeness(), expected.get("closeness"));
          Oracle.assertClose("betweenness", found.betweenness(), expected.get("betweenness"));
          Oracle.assertClose("eigenvector", found.eigenvector(), expected.get("eigenvector"));
          Oracle.assertClose("pagerank", found.pagerank(), expected.get("pagerank"));
          assertThat((double) found.diameter()).isEqualTo(whole.get("diameter"));
          assertThat(found.degreeCentralization())
              .isCloseTo(whole.get("degree_centralization"), within(1e-12));
          Oracle.assertClose("by elimination", byElimination(graph), expected.get("eigenvector"));
        }
      }
    }
  }

  private static double[] byElimination(CliqueGraph graph) {
    TwinGraph twins = new TwinGraph(graph);
    double[] byNode =
        Objects.requireNonNullElseGet(
            InverseIteration.solve(twins), () -> EigenvectorCentrality.of(twins, twins.degrees()));
    return IntStream.range(0, graph.size())
        .mapToDouble(vertex -> byNode[twins.nodeOf(vertex)])
        .toArray();
  }

  /** Lanczos converges within a few steps here, and must notice before rounding takes over. */
  @Test
  void aCliqueWithAFringeHasItsEigenvector() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int core = 10 + random.nextInt(3000);
      int size = core + 1 + random.nextInt(30);
      int[] ends =
          IntStream.range(core, size)
              .flatMap(leaf -> IntStream.of(leaf, Math.max(0, leaf - 1 - random.nextInt(40))))
              .toArray();
      CliqueGraph graph = graph(size, List.of(range(0, core)), ends);
      Oracle.assertClose("eigenvector", measure(graph, EXACT).eigenvector(), byElimination(graph));
    }
  }

  @Test
  void aChainOf100000HasItsClosedForms() {
    int n = 100_000;
    Measures chain = measure(graph(n, List.of(), chain(n)), EXACT);
    assertThat(chain.diameter()).isEqualTo(n - 1);
    Oracle.assertClose(
        "betweenness",
        chain.betweenness(),
        IntStream.range(0, n).mapToDouble(i -> (double) i * (n - 1 - i)).toArray());
    assertThat(chain.closeness()[0]).isCloseTo(2.0 / n, within(1e-15));
    for (int i = 0; i < n; i += 97) {
      assertThat(chain.eigenvector()[i])
          .isCloseTo(Math.sin(Math.PI * (i + 1) / (n + 1)), within(1e-6));
    }
  }

  @Test
  void aStarPastTheRangeOfIntsIsFullyCentralised() {
    int n = 70_000;
    Measures star =
        measure(
            graph(
                n,
                List.of(),
                IntStream.range(1, n).flatMap(leaf -> IntStream.of(0, leaf)).toArray()),
            EXACT);
    assertThat(star.degreeCentralization()).isEqualTo(1);
    assertThat(star.betweenness()[0]).isEqualTo((n - 1.0) * (n - 2) / 2);
    assertThat(star.eigenvector()[1]).isCloseTo(1 / Math.sqrt(n - 1), within(1e-12));
  }

  @Test
  void twoJoinedCliquesOfLikeSizeHaveTheirEigenvector() {
    CliqueGraph graph = graph(40_001, List.of(range(0, 20_000), range(20_000, 40_001)), 0, 20_000);
    double[] eigenvector = measure(graph, EXACT).eigenvector();
    assertThat(eigenvector[30_000]).isCloseTo(1, within(1e-6));
    // The smaller clique is fed through one edge, across a gap of 1.
    assertThat(eigenvector[1]).isCloseTo(1 / 20_000.0, withinPercentage(0.1));
  }

  /** There are 20^300 shortest paths across, more than a double holds. */
  @Test
  void pathCountsDoNotOverflowOnARingOfCliques() {
    int links = 601;
    int n = 20 * links;
    List<int[]> cliques =
        IntStream.range(0, links)
            .mapToObj(i ->
                IntStream.range(20 * i, 20 * i + 40).map(vertex -> vertex % n).sorted().toArray())
            .toList();
    Measures ring = measure(graph(n, cliques), EXACT);
    // All vertices are alike, so each has the mean betweenness: half of its farness beyond n - 1.
    double farness = 19 + 20.0 * 300 * 301;
    assertThat(ring.closeness()[7]).isCloseTo((n - 1) / farness, within(1e-12));
    assertThat(ring.betweenness()[7]).isCloseTo((farness - (n - 1)) / 2, withinPercentage(1e-6));
  }

  @Test
  void aGridHasItsEigenvectorUnlessTheStepsRunOut() {
    int side = 200;
    IntArrayList ends = new IntArrayList();
    for (int cell = 0; cell < side * side; cell++) {
      ends.addElements(ends.size(), cell % side > 0 ? new int[] {cell, cell - 1} : new int[0]);
      ends.addElements(ends.size(), cell >= side ? new int[] {cell, cell - side} : new int[0]);
    }
    TwinGraph grid = new TwinGraph(graph(side * side, List.of(), ends.toIntArray()));
    assertThat(new Lanczos(grid, grid.degrees()).recur(50)).isFalse();
    double[] vector = EigenvectorCentrality.of(grid, grid.degrees());
    assertThat(EigenvectorCentrality.hasConverged(vector)).isTrue();
    IntToDoubleFunction wave = i -> Math.sin(Math.PI * (i + 1) / (side + 1));
    double scale = wave.applyAsDouble(60) * wave.applyAsDouble(60) / vector[60 * side + 60];
    Oracle.assertClose(
        "eigenvector",
        Arrays.stream(vector, 0, side * side).map(value -> value * scale).toArray(),
        IntStream.range(0, side * side)
            .mapToDouble(cell -> wave.applyAsDouble(cell / side) * wave.applyAsDouble(cell % side))
            .toArray());
  }

  /** docs/outputs.md quotes these errors. */
  @ParameterizedTest
  @CsvSource({"64, 0.02, 0.35", "256, 0.01, 0.18", "1024, 0.004, 0.09"})
  void sampledMeasuresAreCloseToExactOnes(
      int sources, double closenessError, double topBetweennessError) {
    int n = 4000;
    Random random = new Random(1);
    IntArrayList ends = IntArrayList.of(0, 1, 1, 2, 2, 0);
    for (int vertex = 3; vertex < n; vertex++) { // Preferential attachment.
      for (int other :
          random.ints(0, ends.size()).map(ends::getInt).distinct().limit(3).toArray()) {
        ends.addElements(ends.size(), new int[] {vertex, other});
      }
    }
    CliqueGraph graph = graph(n, List.of(), ends.toIntArray());
    Measures exact = measure(graph, EXACT);
    Measures sampled =
        measure(graph, PathBudget.ofEach((double) sources * new TwinGraph(graph).passCost(), 1));

    assertThat(exact.exact()).isTrue();
    assertThat(sampled.exact()).isFalse();
    assertThat(sampled.diameter()).isBetween(exact.diameter() - 1, exact.diameter());
    assertThat(sampled.eigenvector()).isEqualTo(exact.eigenvector());
    double closeness = meanError(sampled.closeness(), exact.closeness(), n);
    double betweenness = meanError(sampled.betweenness(), exact.betweenness(), n / 100);
    System.out.println(
        sources
            + " sources: closeness off by "
            + closeness
            + ", top betweenness by "
            + betweenness);
    assertThat(closeness).isLessThan(closenessError);
    assertThat(betweenness).isLessThan(topBetweennessError);
  }

  /** The mean relative error among the largest exact values. */
  private static double meanError(double[] found, double[] exact, int top) {
    return IntStream.range(0, exact.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -exact[i]))
        .limit(top)
        .mapToDouble(i -> Math.abs(found[i] / exact[i] - 1))
        .average()
        .orElseThrow();
  }
}
