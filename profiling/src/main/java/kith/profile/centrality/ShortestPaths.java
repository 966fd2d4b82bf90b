package kith.profile.centrality;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kith.core.collect.IntLists;
import kith.profile.graph.Blocks;
import kith.profile.graph.CliqueGraph;
import org.jspecify.annotations.Nullable;

/**
 * Closeness, betweenness and diameter of a connected graph, block by block.
 *
 * <p>What hangs from a block's vertex is folded into that vertex's mass and depth (Sariyüce, Saule,
 * Kaya and Çatalyürek, 2013). Complete blocks, which include every bridge, have closed forms. The
 * rest take one search for each node. Searches add up, so they can be cut into shares that run
 * anywhere.
 */
final class ShortestPaths implements Serializable {
  private static final long serialVersionUID = 1;

  /** However small the budget, a sample has this many sources. */
  static final int MIN_SOURCES = 64;

  /** A block below this part of the budget is never worth sampling. */
  private static final double NEGLIGIBLE = 1e-3;

  private final int size;
  private final IntLists blocks;
  private final @Nullable SearchedBlock[] searched;

  /** Where each searched block's sums start in a share's result. The longest path is at 0. */
  private final int[] offsets;

  /** For each vertex, itself and all below it. */
  private final int[] masses;

  /** For each block, the vertices that reach it through its top. */
  private final int[] topMasses;

  private int longestKnown;
  private boolean exact = true;
  private double work;
  private int mostSearches = 1;

  /** The arrays are indexed by vertex. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Result(double[] closeness, double[] betweenness, int diameter) {}

  ShortestPaths(CliqueGraph graph, PathBudget budget) {
    size = graph.size();
    Blocks tree = new Blocks(graph);
    blocks = tree.vertices();
    searched = new SearchedBlock[tree.count()];
    offsets = new int[tree.count() + 1];
    offsets[0] = 1;
    masses = new int[size];
    Arrays.fill(masses, 1);
    topMasses = new int[tree.count()];
    int[] depths = new int[size];
    for (int block = 0; block < tree.count(); block++) {
      fold(tree, block, depths);
    }
    plan(budget);
  }

  /** Folds a block into its top. All blocks below it have been folded. */
  private void fold(Blocks tree, int block, int[] depths) {
    int[] vertices = blocks.copy(block);
    int[] ownMasses = new int[vertices.length];
    int[] ownDepths = new int[vertices.length];
    int below = 0;
    int deepest = 0;
    int longestIfComplete = 0;
    for (int i = 1; i < vertices.length; i++) {
      ownMasses[i] = masses[vertices[i]];
      ownDepths[i] = depths[vertices[i]];
      below += ownMasses[i];
      longestIfComplete = Math.max(longestIfComplete, deepest + 1 + ownDepths[i]);
      deepest = Math.max(deepest, ownDepths[i]);
    }
    ownMasses[0] = size - below;
    topMasses[block] = ownMasses[0];
    // A biconnected graph of three vertices is a triangle.
    CliqueGraph induced = vertices.length <= 3 ? null : tree.induced(block);
    int depth = deepest + 1;
    offsets[block + 1] = offsets[block];
    if (induced == null || induced.isPlainlyComplete()) {
      longestKnown = Math.max(longestKnown, longestIfComplete);
    } else {
      SearchedBlock open = new SearchedBlock(induced, ownMasses, ownDepths);
      searched[block] = open;
      offsets[block + 1] += 2 * open.size();
      depth = open.depthBelowTop(ownDepths);
      longestKnown = Math.max(longestKnown, open.twinSpan());
    }
    int top = vertices[0];
    longestKnown = Math.max(longestKnown, depths[top] + depth);
    depths[top] = Math.max(depths[top], depth);
    masses[top] += below;
  }

  private void plan(PathBudget budget) {
    List<SearchedBlock> open = Arrays.stream(searched).filter(Objects::nonNull).toList();
    double exactWork = open.stream().mapToDouble(SearchedBlock::exactWork).sum();
    double steps = exactWork <= budget.toBeExact(size) ? exactWork : budget.toSample(size);
    for (SearchedBlock block : open) {
      double sources = Math.max(MIN_SOURCES, steps / exactWork * block.size());
      if (sources >= block.size() || block.exactWork() <= NEGLIGIBLE * steps) {
        block.planEverySource();
      } else {
        block.planSample((int) sources, budget.seed());
        exact = false;
      }
      work += block.plannedWork();
      mostSearches = Math.max(mostSearches, block.searches());
    }
  }

  /** With more shares than this, even the largest block's searches would have empty lanes. */
  int usefulShares() {
    return mostSearches;
  }

  boolean isExact() {
    return exact;
  }

  /** The steps that all shares take together. */
  double work() {
    return work;
  }

  double[] search(int share, int shares) {
    double[] sums = new double[offsets[searched.length]];
    for (int block = 0; block < searched.length; block++) {
      SearchedBlock open = searched[block];
      if (open != null) {
        sums[0] = Math.max(sums[0], open.search(share, shares, sums, offsets[block]));
      }
    }
    return sums;
  }

  /** Adds one share's result to those before it. */
  static void add(double[] share, double[] sums) {
    sums[0] = Math.max(sums[0], share[0]);
    for (int i = 1; i < sums.length; i++) {
      sums[i] += share[i];
    }
  }

  /** Unfolds the blocks from the top down, given the sum of all shares. */
  Result finish(double[] sums) {
    double[] betweenness = new double[size];
    // A vertex lies between any two vertices in different branches from it.
    Arrays.fill(betweenness, (size - 1.0) * (size - 1.0));
    double[] farness = new double[size];
    double rootFarness = 0;
    for (int block = searched.length - 1; block >= 0; block--) {
      int top = blocks.at(blocks.start(block));
      double topSum = 0;
      for (int i = 0; i < blocks.size(block); i++) {
        int vertex = blocks.at(blocks.start(block) + i);
        double mass = i == 0 ? topMasses[block] : masses[vertex];
        betweenness[vertex] -= (size - mass) * (size - mass);
        double distanceSum = size - mass;
        SearchedBlock open = searched[block];
        if (open != null) {
          int node = open.nodeOf(i);
          distanceSum = sums[offsets[block] + open.size() + node] + open.mass(node) - mass;
        }
        if (i == 0) {
          topSum = distanceSum;
          rootFarness += distanceSum;
        } else {
          farness[vertex] = farness[top] + distanceSum - topSum;
        }
      }
    }
    addPathsWithinBlocks(sums, betweenness);
    for (int vertex = 0; vertex < size; vertex++) {
      betweenness[vertex] =
          Math.max(0, betweenness[vertex] / 2); // Each pair was counted from both ends.
      farness[vertex] = (size - 1) / Math.max(size - 1, rootFarness + farness[vertex]);
    }
    return new Result(farness, betweenness, Math.max(longestKnown, (int) sums[0]));
  }

  /** Comes last, so that the large whole numbers above cancel exactly. */
  private void addPathsWithinBlocks(double[] sums, double[] betweenness) {
    for (int block = 0; block < searched.length; block++) {
      SearchedBlock open = searched[block];
      for (int i = 0; open != null && i < blocks.size(block); i++) {
        betweenness[blocks.at(blocks.start(block) + i)] += sums[offsets[block] + open.nodeOf(i)];
      }
    }
  }
}
