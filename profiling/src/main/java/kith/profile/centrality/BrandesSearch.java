package kith.profile.centrality;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.Stream;
import kith.core.collect.IntLists;
import kith.profile.graph.TwinGraph;

/**
 * Breadth-first searches with path counts and dependencies (Brandes, 2001), from up to 64 sources
 * at once. Each source has a <em>lane</em>: one bit in every mask, and one column of path counts.
 * One test of two masks tells in which lanes an edge lies on a shortest path, and only those cost
 * arithmetic.
 *
 * <p>The dependency of a source s on v is d(v) = sum over the successors w of v of (paths(v) /
 * paths(w)) (1 + d(w)), and betweenness is its sum over all sources. One source costs O(nodes +
 * edges), where a clique counts as its members and not as its pairs.
 *
 * <p>Each node has a <em>mass</em>: the vertices of the whole graph that reach the block through
 * it. Twins are never on a shortest path from one another, so one lane serves all of a node.
 */
final class BrandesSearch {
  /** Path counts grow exponentially with distance, so a level past this is scaled down by it. */
  private static final double HUGE = 0x1p400;

  private static final double TINY = 0x1p-800;

  /** Each level multiplies the counts by less than 2^31, so so many cannot make them huge. */
  private static final int SAFE_LEVELS = 12;

  private final TwinGraph graph;
  private final TwinGraph.Listed listed;
  private final IntLists termsOfNode;
  private final IntLists nodesOfTerm;
  private final int lanes;

  /** By node and lane: the shortest paths to one vertex; later, what each of them is owed. */
  private final double[] counts;

  private final long[] visited;

  /** The lanes in which a node is on the next level. All 0 between levels. */
  private final long[] deeper;

  private final double[] termSums;
  private final long[] termLanes;
  private final IntArrayList usedTerms = new IntArrayList();
  private final double[] row;

  /** By lane: what a node's neighbours on the next level owe. All 0 between nodes. */
  private final double[] owedToNode;

  // The levels one after another. An entry is a node and the lanes in which it is on that level.
  private final IntArrayList entryNodes = new IntArrayList();
  private final LongArrayList entryLanes = new LongArrayList();
  private final IntArrayList levelStarts = new IntArrayList();
  private final LongArrayList scaledLanes = new LongArrayList();

  BrandesSearch(TwinGraph graph, int lanes) {
    this.graph = graph;
    this.lanes = lanes;
    listed = graph.new Listed();
    termsOfNode = graph.termsOfNode();
    nodesOfTerm = graph.nodesOfTerm();
    counts = new double[graph.size() * lanes];
    visited = new long[graph.size()];
    deeper = new long[graph.size()];
    termSums = new double[nodesOfTerm.count() * lanes];
    termLanes = new long[nodesOfTerm.count()];
    row = new double[lanes];
    owedToNode = new double[lanes];
  }

  /** Finds the levels and path counts from these distinct sources. */
  void explore(IntList sources) {
    Arrays.fill(counts, 0);
    Arrays.fill(visited, 0);
    Stream.of(entryNodes, levelStarts).forEach(IntArrayList::clear);
    Stream.of(entryLanes, scaledLanes).forEach(LongArrayList::clear);
    for (int lane = 0; lane < sources.size(); lane++) {
      int source = sources.getInt(lane);
      entryNodes.add(source);
      deeper[source] = 1L << lane;
      counts[source * lanes + lane] =
          1.0 / graph.twins(source); // Only one of the twins is the source.
    }
    levelStarts.add(0);
    for (long unreached = (long) graph.size() * sources.size() - closeLevel();
        unreached > 0;
        unreached -= closeLevel()) {
      int level = levels() - 1;
      for (int entry = levelStarts.getInt(level); entry < levelStarts.getInt(level + 1); entry++) {
        int node = entryNodes.getInt(entry);
        long mask = entryLanes.getLong(entry);
        double[] flow = counts;
        int offset = node * lanes;
        if (graph.twins(node) > 1) {
          for (long rest = mask; rest != 0; rest &= rest - 1) {
            int lane = lowestLane(rest);
            row[lane] = graph.twins(node) * counts[offset + lane];
          }
          flow = row;
          offset = 0;
        }
        listed.load(node);
        spread(listed.nodes(), listed.start(), listed.end(), mask, flow, offset);
        addToTerms(node, mask, flow, offset);
      }
      spreadTerms();
    }
  }

  /** Adds a row of counts to those of some nodes that are still unvisited in a lane of the mask. */
  private void spread(int[] nodes, int from, int to, long mask, double[] flow, int offset) {
    long[] seen = visited;
    double[] into = counts;
    for (int i = from; i < to; i++) {
      int node = nodes[i];
      long fresh = mask & ~seen[node];
      if (fresh != 0) {
        if (deeper[node] == 0) {
          entryNodes.add(node);
        }
        deeper[node] |= fresh;
        for (int base = node * lanes; fresh != 0; fresh &= fresh - 1) {
          int lane = lowestLane(fresh);
          into[base + lane] += flow[offset + lane];
        }
      }
    }
  }

  private void addToTerms(int node, long mask, double[] values, int offset) {
    for (int i = termsOfNode.start(node), end = termsOfNode.end(node); i < end; i++) {
      int term = termsOfNode.at(i);
      if (termLanes[term] == 0) {
        usedTerms.add(term);
      }
      termLanes[term] |= mask;
      double sign = graph.sign(term);
      for (long rest = mask; rest != 0; rest &= rest - 1) {
        int lane = lowestLane(rest);
        termSums[term * lanes + lane] += sign * values[offset + lane];
      }
    }
  }

  private void spreadTerms() {
    for (int i = 0; i < usedTerms.size(); i++) {
      int term = usedTerms.getInt(i);
      spread(
          nodesOfTerm.values(),
          nodesOfTerm.start(term),
          nodesOfTerm.end(term),
          termLanes[term],
          termSums,
          term * lanes);
    }
    clearTerms();
  }

  private void clearTerms() {
    for (int i = 0; i < usedTerms.size(); i++) {
      int term = usedTerms.getInt(i);
      for (long rest = termLanes[term]; rest != 0; rest &= rest - 1) {
        termSums[term * lanes + lowestLane(rest)] = 0;
      }
      termLanes[term] = 0;
    }
    usedTerms.clear();
  }

  /** Makes the newly reached nodes a level. Returns how many they are, over all lanes. */
  private long closeLevel() {
    long reached = 0;
    long huge = 0;
    int from = entryLanes.size();
    for (int entry = from; entry < entryNodes.size(); entry++) {
      int node = entryNodes.getInt(entry);
      entryLanes.add(deeper[node]);
      visited[node] |= deeper[node];
      reached += Long.bitCount(deeper[node]);
      for (long rest = levels() > SAFE_LEVELS ? deeper[node] : 0; rest != 0; rest &= rest - 1) {
        huge |= counts[node * lanes + lowestLane(rest)] > HUGE ? rest & -rest : 0;
      }
      deeper[node] = 0;
    }
    for (int entry = from; huge != 0 && entry < entryNodes.size(); entry++) {
      for (long rest = entryLanes.getLong(entry) & huge; rest != 0; rest &= rest - 1) {
        int place = entryNodes.getInt(entry) * lanes + lowestLane(rest);
        counts[place] = Math.max(TINY, counts[place] / HUGE);
      }
    }
    scaledLanes.add(huge);
    levelStarts.add(entryNodes.size());
    return reached;
  }

  private int levels() {
    return levelStarts.size() - 1;
  }

  /** Takes a node, its distance, and the lanes in which it has that distance. */
  interface EntryVisitor {
    void visit(int node, int distance, long mask);
  }

  /** Visits the nodes by rising distance. */
  void forEachEntry(EntryVisitor visitor) {
    for (int level = 0; level < levels(); level++) {
      for (int entry = levelStarts.getInt(level); entry < levelStarts.getInt(level + 1); entry++) {
        visitor.visit(entryNodes.getInt(entry), level, entryLanes.getLong(entry));
      }
    }
  }

  /**
   * Adds, for one vertex of each node, the sources' dependencies on it times their weights; and in
   * the places after those, their distances from it times their weights.
   */
  void addSums(double[] masses, double[] weights, double[] sums, int offset) {
    double[] paths = counts;
    double[] owed = owedToNode;
    for (int level = levels() - 1; level > 0; level--) {
      int from = levelStarts.getInt(level);
      int to = levelStarts.getInt(level + 1);
      long scaled = scaledLanes.getLong(level);
      for (int entry = from; entry < to; entry++) {
        int node = entryNodes.getInt(entry);
        long mask = entryLanes.getLong(entry);
        if (level < levels() - 1) {
          collect(node, mask);
        }
        double mass = masses[node];
        double twins = graph.twins(node);
        double dependency = 0;
        double weight = 0;
        for (long rest = mask; rest != 0; rest &= rest - 1) {
          int lane = lowestLane(rest);
          int place = node * lanes + lane;
          weight += weights[lane];
          dependency += weights[lane] * paths[place] * owed[lane];
          paths[place] = mass / paths[place] + twins * owed[lane];
          owed[lane] = 0;
        }
        for (long rest = mask & scaled; rest != 0; rest &= rest - 1) {
          paths[node * lanes + lowestLane(rest)] /= HUGE;
        }
        sums[offset + node] += dependency;
        sums[offset + masses.length + node] += weight * level;
      }
      clearTerms();
      for (int entry = to; level < levels() - 1 && entry < levelStarts.getInt(level + 2); entry++) {
        deeper[entryNodes.getInt(entry)] = 0;
      }
      for (int entry = from; level > 1 && entry < to; entry++) {
        int node = entryNodes.getInt(entry);
        deeper[node] = entryLanes.getLong(entry);
        addToTerms(node, deeper[node], counts, node * lanes);
      }
    }
  }

  /** Fills {@link #owedToNode}. */
  private void collect(int node, long mask) {
    listed.load(node);
    gather(listed.nodes(), listed.start(), listed.end(), mask, deeper, counts);
    gather(
        termsOfNode.values(),
        termsOfNode.start(node),
        termsOfNode.end(node),
        mask,
        termLanes,
        termSums);
  }

  private void gather(int[] others, int from, int to, long mask, long[] lanesOf, double[] values) {
    double[] sum = owedToNode;
    for (int i = from; i < to; i++) {
      int base = others[i] * lanes;
      for (long rest = mask & lanesOf[others[i]]; rest != 0; rest &= rest - 1) {
        int lane = lowestLane(rest);
        sum[lane] += values[base + lane];
      }
    }
  }

  /**
   * The position of the lowest set bit. {@link Long#numberOfTrailingZeros} would double the time of
   * a search under the JVM's quick compiler, which small runs use.
   */
  static int lowestLane(long mask) {
    return Math.getExponent((double) Long.lowestOneBit(mask));
  }
}
