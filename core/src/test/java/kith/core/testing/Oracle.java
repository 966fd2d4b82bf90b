package kith.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.jgrapht.Graph;
import org.jgrapht.GraphMetrics;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.scoring.BetweennessCentrality;
import org.jgrapht.alg.scoring.ClosenessCentrality;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/**
 * Independent answers, from a weight matrix, JGraphT and a dense eigensolver. Community 0 is none.
 */
public final class Oracle {
  private Oracle() {}

  public static Graph<Integer, DefaultEdge> graph(double[][] weights, List<Integer> vertices) {
    Graph<Integer, DefaultEdge> graph = new SimpleGraph<>(DefaultEdge.class);
    vertices.forEach(graph::addVertex);
    for (int a : vertices) {
      vertices.stream().filter(b -> weights[a][b] > 0).forEach(b -> graph.addEdge(a, b));
    }
    return graph;
  }

  public static List<Set<Integer>> components(double[][] weights, List<Integer> vertices) {
    return new ConnectivityInspector<>(graph(weights, vertices)).connectedSets();
  }

  public static SortedMap<Integer, List<Integer>> members(int[] communities) {
    return IntStream.range(0, communities.length)
        .filter(customer -> communities[customer] > 0)
        .boxed()
        .collect(
            Collectors.groupingBy(
                customer -> communities[customer], TreeMap::new, Collectors.toList()));
  }

  /** Numbered from 1, largest first, connected, and of two or more. */
  public static void assertWellFormed(double[][] weights, int[] communities) {
    int expected = 1;
    int larger = Integer.MAX_VALUE;
    for (Map.Entry<Integer, List<Integer>> community : members(communities).entrySet()) {
      assertThat(community.getKey()).isEqualTo(expected++);
      assertThat(community.getValue().size()).isBetween(2, larger);
      assertThat(components(weights, community.getValue())).hasSize(1);
      larger = community.getValue().size();
    }
  }

  public static void assertStable(double[][] weights, int[] communities) {
    assertWellFormed(weights, communities);
    for (int customer = 0; customer < weights.length; customer++) {
      Map<Integer, Double> scores = new HashMap<>();
      for (int other = 0; other < weights.length; other++) {
        scores.merge(
            communities[other] > 0 ? communities[other] : -1 - other,
            weights[customer][other],
            Double::sum);
      }
      assertThat(scores.getOrDefault(communities[customer], 0.0))
          .as("the label of %s", customer)
          .isGreaterThan(Collections.max(scores.values()) - 1e-9);
    }
  }

  public static void assertDbscan(double[][] weights, int[] communities, int minPoints) {
    assertWellFormed(weights, communities);
    List<Integer> cores =
        IntStream.range(0, weights.length)
            .filter(a -> Arrays.stream(weights[a]).filter(p -> p > 0).count() >= minPoints)
            .boxed()
            .toList();
    Set<Integer> used = new HashSet<>();
    for (Set<Integer> component : components(weights, cores)) {
      int community = communities[component.iterator().next()];
      assertThat(component).allMatch(core -> communities[core] == community);
      assertThat(community == 0 ? component.size() == 1 : used.add(community))
          .as("a community of its own")
          .isTrue();
    }
    for (int customer = 0; customer < weights.length; customer++) {
      double[] own = weights[customer];
      double strongest = cores.stream().mapToDouble(core -> own[core]).max().orElse(0);
      if (strongest == 0 && !cores.contains(customer)) {
        assertThat(communities[customer]).as("noise").isZero();
      } else if (!cores.contains(customer)) {
        assertThat(communities[customer])
            .isPositive()
            .isIn(
                cores.stream()
                    .filter(core -> own[core] > strongest - 1e-12)
                    .map(core -> communities[core])
                    .toList());
      }
    }
  }

  /** Each member measure, by its column's name, in the order of {@code members}. */
  public static Map<String, double[]> memberMeasures(double[][] weights, List<Integer> members) {
    Graph<Integer, DefaultEdge> graph = graph(weights, members);
    Map<String, java.util.function.Function<Integer, Number>> measures =
        Map.of(
            "degree", graph::degreeOf,
            "norm_degree", member -> (double) graph.degreeOf(member) / members.size(),
            "closeness", new ClosenessCentrality<>(graph)::getVertexScore,
            "betweenness", new BetweennessCentrality<>(graph)::getVertexScore,
            "pagerank", new PageRank<>(graph, 0.85, 1000, 1e-14)::getVertexScore,
            "weighted_degree",
                member -> members.stream().mapToDouble(other -> weights[member][other]).sum());
    Map<String, double[]> values = new HashMap<>();
    measures.forEach((name, measure) ->
        values.put(name, members.stream().map(measure).mapToDouble(Number::doubleValue).toArray()));
    double[][] adjacency =
        members.stream()
            .map(a -> members.stream().mapToDouble(b -> Math.signum(weights[a][b])).toArray())
            .toArray(double[][]::new);
    double[] leading =
        new EigenDecomposition(new Array2DRowRealMatrix(adjacency))
            .getEigenvector(0)
            .map(Math::abs)
            .toArray();
    values.put(
        "eigenvector", Arrays.stream(leading).map(value -> value / Doubles.max(leading)).toArray());
    return values;
  }

  public static Map<String, Double> communityMeasures(double[][] weights, List<Integer> members) {
    Graph<Integer, DefaultEdge> graph = graph(weights, members);
    double size = members.size();
    double edges = graph.edgeSet().size();
    int largest = members.stream().mapToInt(graph::degreeOf).max().orElseThrow();
    double spread = members.stream().mapToInt(member -> largest - graph.degreeOf(member)).sum();
    return Map.of(
        "size",
        size,
        "edges",
        edges,
        "average_degree",
        2 * edges / size,
        "diameter",
        GraphMetrics.getDiameter(graph),
        "degree_centralization",
        size == 2 ? 0 : spread / ((size - 1) * (size - 2)));
  }

  public static void assertClose(String name, double[] found, double[] expected) {
    assertThat(found).as(name).hasSameSizeAs(expected);
    for (int i = 0; i < found.length; i++) {
      if (!(Math.abs(found[i] - expected[i]) <= 1e-8 * (1 + Math.abs(expected[i])))) {
        fail("%s of %s is %s, not %s", name, i, found[i], expected[i]);
      }
    }
  }
}
