package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.Tallies;
import kith.cluster.tally.TallySum;
import kith.core.Seeds;
import kith.core.collect.IntLists;
import org.jspecify.annotations.Nullable;

/** The labels of a level's nodes while they move, and what a move would gain. */
final class Labelling implements Serializable {
  private static final long serialVersionUID = 1;

  /** Rounding must not pass for a gain. */
  private static final double NOISE = 1e-9;

  final int[] labels;
  private final Rules rules;
  private final Level level;
  private final long salt;

  /** In refinement, the communities that no move leaves; else null. */
  private final int @Nullable [] bounds;

  /** By label. */
  private final long[] masses;

  private final Tallies tallies;

  /** In refinement each label must be the number of one of its first nodes. */
  Labelling(
      Rules rules,
      Level level,
      int[] labels,
      int @Nullable [] bounds,
      long salt,
      WorkerGraph graph) {
    this.rules = rules;
    this.level = level;
    this.labels = labels;
    this.bounds = bounds;
    this.salt = salt;
    masses = new long[2 * labels.length];
    for (int node = 0; node < labels.length; node++) {
      masses[labels[node]] += level.nodes.masses()[node];
    }
    tallies = level.nodes.tallies(graph, rules.settings().narrow(), node -> labels[node]);
  }

  boolean isRefining() {
    return bounds != null;
  }

  /** In refinement only a node that is still alone moves, so every piece stays connected. */
  boolean mayMove(int node) {
    return bounds == null || masses[labels[node]] == level.nodes.masses()[node];
  }

  void electLeaders() {
    tallies.electLeaders();
  }

  /**
   * The gain of a move, given how much more weight the node has towards the target than it has now.
   */
  private double gain(int node, int target, long moreWeight) {
    long mass = level.nodes.masses()[node];
    return moreWeight - rules.penalty() * mass * (masses[target] - masses[labels[node]] + mass);
  }

  private boolean isWorth(int node, double gain, long moreWeight) {
    return gain > NOISE * Math.abs(moreWeight) + (bounds == null ? level.nodes.inertia()[node] : 0);
  }

  /**
   * Makes a move if it is still good, and returns its gain; else 0. Moves that were chosen at the
   * same time may have emptied its target or filled it.
   */
  double move(int node, int target, long moreWeight) {
    double gain = gain(node, target, moreWeight);
    if (!mayMove(node)
        || (masses[target] == 0 && target != labels.length + node)
        || !isWorth(node, gain, moreWeight)) {
      return 0;
    }
    level.nodes.tally(tallies, node, labels[node], -1);
    level.nodes.tally(tallies, node, target, 1);
    masses[labels[node]] -= level.nodes.masses()[node];
    masses[target] += level.nodes.masses()[node];
    labels[node] = target;
    return gain;
  }

  /** Scratch space that finds the best move of one own node after another. */
  final class Chooser {
    private final TallySum sum = new TallySum(tallies);
    private final Cells.Weigher weigher;
    final Level.Edges edges = level.new Edges();
    private int[] entries = new int[0];
    private long[] listedMasses = new long[0];
    int target;
    long moreWeight;

    Chooser(WorkerGraph graph) {
      weigher = graph.cells().get().new Weigher(rules.shift(), false);
    }

    /** Returns whether there is a move that gains. */
    boolean choose(int node) {
      LabelScores listed = sum.listed();
      sum.clear();
      if (bounds == null) {
        edges.addTo(listed, node, labels);
      } else {
        edges.addWithin(listed, node, labels, bounds);
      }
      IntLists cells = level.nodes.cells();
      for (int i = cells.start(node), end = cells.end(node); i < end; i++) {
        weigher.addCell(sum, cells.at(i), level.nodes.members()[i]);
      }
      long mass = level.nodes.masses()[node];
      long now = sum.weightOf(labels[node]) - level.selfWeight(node);
      // Where the listed weights are exact, a label must beat staying.
      target =
          bestListed(
              node,
              sum.isWhole() ? now - rules.penalty() * mass * (masses[labels[node]] - mass) : 0);
      moreWeight = target < 0 ? 0 : sum.weightOf(target) - now;
      int alone = labels.length + node;
      if (bounds == null
          && masses[alone] == 0
          && masses[labels[node]] > mass
          && (target < 0 || gain(node, alone, -now) > gain(node, target, moreWeight))) {
        target = alone;
        moreWeight = -now;
      }
      return target >= 0 && isWorth(node, gain(node, target, moreWeight), moreWeight);
    }

    /**
     * Of wide cells it sees only the leaders. The gain of the one that it names is exact all the
     * same.
     */
    private int bestListed(int node, double floor) {
      LabelScores listed = sum.listed();
      entries = IntArrays.grow(entries, listed.size(), 0);
      listedMasses = LongArrays.grow(listedMasses, listed.size(), 0);
      int[] rivals = entries;
      long[] massOf = listedMasses;
      long least = Math.max(0, (long) floor);
      int count = 0;
      for (int entry = 0; entry < listed.size(); entry++) {
        rivals[count] = entry;
        count += (int) ((least - listed.score(entry)) >>> 63);
      }
      for (int i = 0; i < count; i++) {
        massOf[i] = masses[listed.label(rivals[i])];
      }
      double cost = rules.penalty() * level.nodes.masses()[node];
      double most = Double.NEGATIVE_INFINITY;
      int best = -1;
      for (int i = 0; i < count; i++) {
        double value = listed.score(rivals[i]) - cost * massOf[i];
        int label = listed.label(rivals[i]);
        if (value >= most
            && label != labels[node]
            && massOf[i] != 0
            && (bounds == null || bounds[label] == bounds[node])
            && (value > most || rank(label) > rank(best))) {
          most = value;
          best = label;
        }
      }
      return best;
    }

    private long rank(int label) {
      return Seeds.mix(salt, level.nodes.names()[label % labels.length]) << 31 | label;
    }
  }
}
