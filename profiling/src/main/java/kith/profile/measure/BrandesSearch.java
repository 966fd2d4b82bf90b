package kith.profile.measure;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import kith.core.network.IntLists;
import kith.profile.graph.TwinGraph;

/**
 * Breadth-first searches with path counts and dependencies (Brandes, 2001) on one block.
 *
 * <p>Each node has a <em>mass</em>: the vertices of the whole graph that reach the block through
 * it. Twins are never on a shortest path from one another, so one search serves all of a node. A
 * search costs two passes over the {@link TwinGraph}.
 */
final class BrandesSearch {
  /** Path counts grow exponentially with distance, so a level past this is scaled down by it. */
  private static final double HUGE = 0x1p400;

  private static final double TINY = 0x1p-800;

  private final TwinGraph graph;
  private final double[] masses;
  private final TwinGraph.Listed listed;
  private final IntLists termsOfNode;
  private final IntLists nodesOfTerm;

  private final int[] order;
  private final int[] distances;
  private final IntArrayList levelStarts = new IntArrayList();
  private final DoubleArrayList levelScales = new DoubleArrayList();
  private final double[] inflow;
  private final double[] paths;
  private final double[] dependencies;

  /** What each node of the deeper levels owes to every path that enters it; 0 for the others. */
  private final double[] owed;

  private final int[] termLevels;
  private final double[] termSums;
  private final int[] newTerms;
  private int reached;

  BrandesSearch(TwinGraph graph, double[] masses) {
    this.graph = graph;
    this.masses = masses;
    listed = graph.new Listed();
    termsOfNode = graph.termsOfNode();
    nodesOfTerm = graph.nodesOfTerm();
    order = new int[graph.size()];
    distances = new int[graph.size()];
    inflow = new double[graph.size()];
    paths = new double[graph.size()];
    dependencies = new double[graph.size()];
    owed = new double[graph.size()];
    termLevels = new int[nodesOfTerm.count()];
    termSums = new double[termLevels.length];
    newTerms = new int[termLevels.length];
  }

  /** Finds the distance to every node, and the number of shortest paths to each of its vertices. */
  void explore(int source) {
    Arrays.fill(distances, -1);
    Arrays.fill(inflow, 0);
    Arrays.fill(termLevels, -1);
    order[0] = source;
    distances[source] = 0;
    paths[source] = 1.0 / graph.twins(source); // Only one of the twins is the source.
    reached = 1;
    levelStarts.clear();
    levelScales.clear();
    levelStarts.add(0);
    for (int level = 0; reached < order.length; level++) {
      int end = reached;
      levelStarts.add(end);
      spreadAlongEdges(levelStarts.getInt(level), end, level);
      spreadAlongTerms(levelStarts.getInt(level), end, level);
      levelScales.add(settle(end));
    }
    levelStarts.add(reached);
  }

  private void spreadAlongEdges(int from, int to, int level) {
    for (int place = from; place < to; place++) {
      int node = order[place];
      double flow = graph.twins(node) * paths[node];
      listed.load(node);
      int[] others = listed.nodes();
      for (int i = listed.start(), end = listed.end(); i < end; i++) {
        reach(others[i], flow, level + 1);
      }
    }
  }

  /** Flow into a node of an earlier level is never read, so it needs no test. */
  private void reach(int node, double flow, int distance) {
    inflow[node] += flow;
    if (distances[node] < 0) {
      distances[node] = distance;
      order[reached++] = node;
    }
  }

  private void spreadAlongTerms(int from, int to, int level) {
    int count = 0;
    for (int place = from; place < to && termSums.length > 0; place++) {
      int node = order[place];
      for (int i = termsOfNode.start(node), end = termsOfNode.end(node); i < end; i++) {
        int term = termsOfNode.at(i);
        if (termLevels[term] < 0) {
          termLevels[term] = level;
          termSums[term] = 0;
          newTerms[count++] = term;
        }
        termSums[term] += graph.twins(node) * paths[node];
      }
    }
    for (int k = 0; k < count; k++) {
      int term = newTerms[k];
      double flow = graph.sign(term) * termSums[term];
      for (int i = nodesOfTerm.start(term), end = nodesOfTerm.end(term); i < end; i++) {
        reach(nodesOfTerm.at(i), flow, level + 1);
      }
    }
  }

  /** Fixes the path counts of the new level, and returns the factor that they were scaled by. */
  private double settle(int from) {
    boolean huge = false;
    for (int place = from; place < reached; place++) {
      paths[order[place]] = inflow[order[place]];
      huge |= inflow[order[place]] > HUGE;
    }
    for (int place = from; huge && place < reached; place++) {
      paths[order[place]] = Math.max(TINY, paths[order[place]] / HUGE);
    }
    return huge ? 1 / HUGE : 1;
  }

  int distance(int node) {
    return distances[node];
  }

  /** Adds {@code weight} times the dependency of the last source on one vertex of each node. */
  void addDependencies(double weight, double[] sums, int offset) {
    Arrays.fill(owed, 0);
    Arrays.fill(termSums, 0);
    Arrays.fill(dependencies, 0);
    for (int level = levelStarts.size() - 2; level > 1; level--) {
      charge(level);
      for (int place = levelStarts.getInt(level - 1), end = levelStarts.getInt(level);
          place < end;
          place++) {
        int node = order[place];
        dependencies[node] = paths[node] * collect(node);
        sums[offset + node] += weight * dependencies[node];
      }
    }
  }

  private void charge(int level) {
    double scale = levelScales.getDouble(level - 1);
    int from = levelStarts.getInt(level);
    int to = levelStarts.getInt(level + 1);
    for (int place = from; place < to; place++) {
      int node = order[place];
      owed[node] = scale * (masses[node] + graph.twins(node) * dependencies[node]) / paths[node];
      for (int i = termsOfNode.start(node), end = termsOfNode.end(node); i < end; i++) {
        termSums[termsOfNode.at(i)] += owed[node];
      }
    }
  }

  /** A node's neighbours are at most one level deeper, and only those have been charged. */
  private double collect(int node) {
    double sum = 0;
    listed.load(node);
    int[] others = listed.nodes();
    for (int i = listed.start(), end = listed.end(); i < end; i++) {
      sum += owed[others[i]];
    }
    for (int i = termsOfNode.start(node), end = termsOfNode.end(node); i < end; i++) {
      sum += graph.sign(termsOfNode.at(i)) * termSums[termsOfNode.at(i)];
    }
    return sum;
  }
}
