package kith.profile.centrality;

import com.google.common.math.IntMath;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.core.Seeds;
import kith.core.collect.IntLists;
import kith.profile.graph.CliqueGraph;
import kith.profile.graph.TwinGraph;

/**
 * A block that has no closed form: its nodes with what hangs from them, and the sources to search.
 */
final class SearchedBlock implements Serializable {
  private static final long serialVersionUID = 1;

  /** Limits the lanes of a search on a large block, to 128 MB of path counts. */
  private static final long MAX_COUNTS = 1 << 24;

  /**
   * In a deeper block few sources reach a node on the same level, so they share little of their
   * searches.
   */
  private static final int SHALLOW_LEVELS = 16;

  /** What a step costs at most when it is not shared, in steps that are. */
  private static final int UNSHARED = 8;

  /** The counts of so many nodes fit in the cache, in all lanes. */
  private static final int FEW_NODES = 1 << 14;

  private final TwinGraph graph;
  private final double[] masses;

  /** For each node, how far the graph reaches below the deepest of its vertices. */
  private final int[] depths;

  private int twinSpan;

  /** The greatest distance from the top. */
  private int levels;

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
    search.forEachEntry((node, distance, mask) -> {
      distances[node] = distance;
      levels = distance;
      nearestFirst.add(node);
    });
    int depth = 0;
    for (int vertex = 1; vertex < vertexDepths.length; vertex++) {
      depth = Math.max(depth, Math.max(1, distances[graph.nodeOf(vertex)]) + vertexDepths[vertex]);
    }
    return depth;
  }

  double exactWork() {
    return graph.size() * sourceCost();
  }

  private double sourceCost() {
    return graph.passCost()
        * Doubles.constrainToRange((double) levels / SHALLOW_LEVELS, 1, UNSHARED);
  }

  /** How many searches its sources take. */
  int searches() {
    return IntMath.divide(sources.size(), lanes(), RoundingMode.UP);
  }

  private int lanes() {
    long perLane = (long) graph.size() + graph.nodesOfTerm().count();
    int useful = levels > 4 * SHALLOW_LEVELS && graph.size() > FEW_NODES ? 1 : Long.SIZE;
    return (int) Longs.constrainToRange(MAX_COUNTS / perLane, 1, useful);
  }

  double plannedWork() {
    return sources.size() * sourceCost();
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
    int lanes = Math.min(lanes(), to - from);
    BrandesSearch search = new BrandesSearch(graph, lanes);
    int[] longest = {0};
    for (int first = from; first < to; first += lanes) {
      IntList batch = sources.subList(first, Math.min(to, first + lanes));
      double[] weights = sourceWeights.subList(first, first + batch.size()).toDoubleArray();
      int[] sourceDepths = batch.intStream().map(source -> depths[source]).toArray();
      int deepestSource = Ints.max(sourceDepths);
      search.explore(batch);
      search.addSums(masses, weights, sums, offset);
      search.forEachEntry((node, distance, mask) -> {
        int beyond = distance + depths[node];
        for (long rest = mask; rest != 0 && deepestSource + beyond > longest[0]; rest &= rest - 1) {
          int depth = distance == 0 ? 0 : sourceDepths[BrandesSearch.lowestLane(rest)];
          longest[0] = Math.max(longest[0], depth + beyond);
        }
      });
    }
    return longest[0];
  }
}
