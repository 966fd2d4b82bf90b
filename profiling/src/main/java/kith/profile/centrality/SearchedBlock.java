package kith.profile.centrality;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.core.Seeds;
import kith.core.collect.IntLists;
import kith.profile.graph.CliqueGraph;
import kith.profile.graph.TwinGraph;

/**
 * A block that has no closed form: its nodes with what hangs from them, and the sources to search.
 */
final class SearchedBlock {
  /** Limits the lanes of a search on a large block, to 128 MB of path counts. */
  private static final long MAX_COUNTS = 1 << 24;

  private final TwinGraph graph;
  private final double[] masses;

  /** For each node, how far the graph reaches below the deepest of its vertices. */
  private final int[] depths;

  private int twinSpan;

  /** Sources that lie close together share more of their searches. */
  private final IntArrayList nearestFirst = new IntArrayList();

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
    BrandesSearch search = new BrandesSearch(graph, 1);
    search.explore(IntList.of(graph.nodeOf(0)));
    int[] distances = new int[graph.size()];
    search.forEachEntry(
        (node, distance, mask) -> {
          distances[node] = distance;
          nearestFirst.add(node);
        });
    int depth = 0;
    for (int vertex = 1; vertex < vertexDepths.length; vertex++) {
      depth = Math.max(depth, Math.max(1, distances[graph.nodeOf(vertex)]) + vertexDepths[vertex]);
    }
    return depth;
  }

  double exactWork() {
    return (double) graph.size() * graph.passCost();
  }

  int sourceCount() {
    return sources.size();
  }

  double plannedWork() {
    return (double) sources.size() * graph.passCost();
  }

  void planEverySource() {
    for (int node : graph.size() > Long.SIZE ? byHub() : nearestFirst) {
      sources.add(node);
      sourceWeights.add(masses[node]);
    }
  }

  /** Neighbours of one hub reach most nodes through it, and so on the same level. */
  private IntList byHub() {
    int[] places = new int[graph.size()];
    for (int place = 0; place < places.length; place++) {
      places[nearestFirst.getInt(place)] = place;
    }
    IntArrayList placeOfHub = new IntArrayList(places.length);
    for (int node : nearestFirst) {
      placeOfHub.add(places[graph.hub(node)]);
    }
    return IntArrayList.wrap(IntLists.of(places.length, placeOfHub, nearestFirst).values());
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
  int search(int share, int shares, double[] sums, int offset) {
    int from = (int) ((long) sources.size() * share / shares);
    int to = (int) ((long) sources.size() * (share + 1) / shares);
    if (from == to) {
      return 0;
    }
    long perLane = (long) graph.size() + graph.nodesOfTerm().count();
    int lanes =
        (int) Longs.constrainToRange(MAX_COUNTS / perLane, 1, Math.min(Long.SIZE, to - from));
    BrandesSearch search = new BrandesSearch(graph, lanes);
    int[] longest = {0};
    for (int first = from; first < to; first += lanes) {
      IntList batch = sources.subList(first, Math.min(to, first + lanes));
      double[] weights = sourceWeights.subList(first, first + batch.size()).toDoubleArray();
      int[] sourceDepths = batch.intStream().map(source -> depths[source]).toArray();
      int deepestSource = Ints.max(sourceDepths);
      search.explore(batch);
      search.addSums(masses, weights, sums, offset);
      search.forEachEntry(
          (node, distance, mask) -> {
            int beyond = distance + depths[node];
            for (long rest = mask;
                rest != 0 && deepestSource + beyond > longest[0];
                rest &= rest - 1) {
              int depth = distance == 0 ? 0 : sourceDepths[BrandesSearch.lowestLane(rest)];
              longest[0] = Math.max(longest[0], depth + beyond);
            }
          });
    }
    return longest[0];
  }
}
