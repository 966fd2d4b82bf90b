package kith.profile.measure;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.core.Seeds;
import kith.profile.graph.CliqueGraph;
import kith.profile.graph.TwinGraph;

/**
 * A block that has no closed form: its nodes with what hangs from them, and the sources to search.
 */
final class SearchedBlock {
  private final TwinGraph graph;
  private final double[] masses;

  /** For each node, how far the graph reaches below the deepest of its vertices. */
  private final int[] depths;

  private int twinSpan;
  private final IntArrayList sources = new IntArrayList();
  private final DoubleArrayList sourceWeights = new DoubleArrayList();

  /** The masses and depths are by vertex of the block, whose top is vertex 0. */
  SearchedBlock(CliqueGraph block, int[] vertexMasses, int[] vertexDepths) {
    graph = new TwinGraph(block);
    masses = new double[graph.size()];
    depths = new int[graph.size()];
    for (int vertex = 0; vertex < block.size(); vertex++) {
      int node = graph.nodeOf(vertex);
      if (masses[node] > 0) {
        twinSpan = Math.max(twinSpan, depths[node] + 1 + vertexDepths[vertex]);
      }
      masses[node] += vertexMasses[vertex];
      depths[node] = Math.max(depths[node], vertexDepths[vertex]);
    }
  }

  int size() {
    return graph.size();
  }

  int nodeOf(int vertex) {
    return graph.nodeOf(vertex);
  }

  double mass(int node) {
    return masses[node];
  }

  /** The longest path that passes from one twin to another. */
  int twinSpan() {
    return twinSpan;
  }

  /** How far the graph reaches below the block's top, through this block. */
  int depthBelowTop(int[] vertexDepths) {
    BrandesSearch search = new BrandesSearch(graph, masses);
    search.explore(graph.nodeOf(0));
    int depth = 0;
    for (int vertex = 1; vertex < vertexDepths.length; vertex++) {
      depth =
          Math.max(
              depth, Math.max(1, search.distance(graph.nodeOf(vertex))) + vertexDepths[vertex]);
    }
    return depth;
  }

  double exactWork() {
    return (double) graph.size() * graph.passCost();
  }

  double plannedWork() {
    return (double) sources.size() * graph.passCost();
  }

  void planEverySource() {
    for (int node = 0; node < graph.size(); node++) {
      sources.add(node);
      sourceWeights.add(masses[node]);
    }
  }

  /** Systematic sampling in a random order, in proportion to mass. Every sum stays unbiased. */
  void planSample(int count, long seed) {
    int[] shuffled = IntStream.range(0, graph.size()).toArray();
    IntArrays.quickSort(shuffled, (a, b) -> Long.compare(Seeds.mix(seed, a), Seeds.mix(seed, b)));
    double step = Arrays.stream(masses).sum() / count;
    double covered = Seeds.uniform(seed, -1) * step;
    for (int node : shuffled) {
      if (masses[node] >= step) {
        sources.add(node);
        sourceWeights.add(masses[node]);
      } else if ((covered += masses[node]) >= step) {
        covered -= step;
        sources.add(node);
        sourceWeights.add(step);
      }
    }
  }

  /**
   * Searches one share of the sources. From {@code offset} on it adds to {@code sums} each node's
   * dependencies and then each node's distances. Returns the longest path seen.
   */
  int search(int share, int shares, double[] sums, int offset, Runnable heartbeat) {
    BrandesSearch search = new BrandesSearch(graph, masses);
    int longest = 0;
    for (int i = share; i < sources.size(); i += shares) {
      int source = sources.getInt(i);
      double weight = sourceWeights.getDouble(i);
      search.explore(source);
      search.addDependencies(weight, sums, offset);
      int farthest = 0;
      for (int node = 0; node < masses.length; node++) {
        sums[offset + masses.length + node] += weight * search.distance(node);
        farthest = Math.max(farthest, node == source ? 0 : search.distance(node) + depths[node]);
      }
      longest = Math.max(longest, farthest + depths[source]);
      heartbeat.run();
    }
    return longest;
  }
}
