package kith.profile.rings.model;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.BiconnectivityInspector;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.SimpleGraph;
import org.junit.jupiter.api.Test;

class TieGraphTest {
  private static Tie tie(int... holders) {
    return new Tie(
        new int[] {0},
        "k",
        holders,
        IntStream.range(0, holders.length).toArray(),
        new Rarity.Odds(1, 1, 1, 1),
        0,
        false);
  }

  private static List<IntList> cores(Tie... ties) {
    BitSet all = new BitSet();
    all.set(0, ties.length);
    return new TieGraph(List.of(ties)).cores(all);
  }

  /** With two holders to a tie, the ties are the edges of a plain graph. */
  @Test
  void coresAreWhatRemainsWithoutTheBridges() {
    Random random = new Random(1);
    int found = 0;
    for (int trial = 0; trial < 300; trial++) {
      Graph<Integer, Integer> graph = new SimpleGraph<>(null, null, false);
      List<Tie> ties = new ArrayList<>();
      IntStream.range(0, 30).forEach(graph::addVertex);
      while (ties.size() < 15 + trial % 25) {
        int[] ends = random.ints(0, 30).distinct().limit(2).sorted().toArray();
        if (graph.addEdge(ends[0], ends[1], ties.size())) {
          ties.add(tie(ends));
        }
      }
      graph.removeAllEdges(List.copyOf(new BiconnectivityInspector<>(graph).getBridges()));
      Map<Set<Integer>, Integer> expected = new HashMap<>();
      for (Set<Integer> vertices : new ConnectivityInspector<>(graph).connectedSets()) {
        Set<Integer> edges = new AsSubgraph<>(graph, vertices).edgeSet();
        if (!edges.isEmpty()) {
          expected.put(Set.copyOf(edges), edges.size() - vertices.size() + 1);
        }
      }
      TieGraph own = new TieGraph(ties);
      assertThat(
              cores(ties.toArray(Tie[]::new)).stream()
                  .collect(Collectors.toMap(Set::<Integer>copyOf, own::cycles)))
          .isEqualTo(expected);
      found += expected.size();
    }
    assertThat(found).isGreaterThan(200);
  }

  @Test
  void teamsWithinAFirmAreNoCoreButKeysThatCrossThereAre() {
    Tie firm = tie(0, 1, 2, 3, 4, 5, 6);
    assertThat(cores(firm, tie(0, 1, 2), tie(3, 4), tie(0, 1), tie(6, 9))).isEmpty();
    assertThat(cores(firm, tie(0, 1, 2), tie(2, 3, 4))).containsExactly(IntList.of(0, 1, 2));
  }
}
