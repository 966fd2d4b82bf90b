package kith.cluster.attributes;

import static kith.cluster.attributes.LabelState.NONE;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.math.RoundingMode;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.LabelScores;

/**
 * Picks a customer's communities among those of its neighbours. It serves one superstep.
 *
 * <p>A community is open to a customer whose likeness to it is at least its likeness to everyone,
 * {@code threshold} times the members' to each other, and {@code threshold} times its best on
 * offer. Of those, the customer takes the one with the greatest weighed likeness * links * credit.
 */
final class CommunityChooser {
  /** A further community needs one link for so many into the first. Fewer are stray links. */
  private static final int LINKS_PER_FURTHER_LINK = 4;

  private final SliceAttributes customers;
  private final LabelState state;
  private final PropagationSettings settings;
  private final Pass pass;
  private final NeighbourLabels neighbourLabels;

  // By entry of the labels on offer.
  private double[] likenesses = DoubleArrays.EMPTY_ARRAY;
  private CommunitySummary[] summaries = {};

  private long comparisons;

  CommunityChooser(
      WorkerGraph graph,
      SliceAttributes customers,
      LabelState state,
      PropagationSettings settings,
      Pass pass) {
    this.customers = customers;
    this.state = state;
    this.settings = settings;
    this.pass = pass;
    neighbourLabels = new NeighbourLabels(graph, customers, state);
  }

  /** The likenesses computed so far. */
  long comparisons() {
    return comparisons;
  }

  /** The best community for a customer, or NONE. */
  int best(int index) {
    LabelScores links = lookAround(index);
    int own = state.labels()[index];
    long[] values = customers.values()[index];
    double greatest = 0;
    for (int entry = 0; entry < links.size(); entry++) {
      likenesses[entry] = likeness(values, summaries[entry], links.label(entry) == own);
      greatest = likenesses[entry] > greatest ? likenesses[entry] : greatest;
    }
    return pick(index, links, greatest);
  }

  /**
   * A member's communities, its own first. Each further one must be open to it for the values that
   * the earlier ones leave unexplained, so that overlap means being alike for another reason.
   */
  IntArrayList all(int index) {
    LabelScores links = lookAround(index);
    int label = state.labels()[index];
    long fewestLinks = LongMath.divide(links.get(label), LINKS_PER_FURTHER_LINK, RoundingMode.UP);
    long[] rest = customers.values()[index];
    double toFirst = likeness(rest, state.summary(label), true);
    IntArrayList chosen = IntArrayList.of(label);
    while (chosen.size() < settings.overlap()) {
      rest = unexplained(rest, state.summary(label).counts());
      for (int entry = 0; entry < links.size(); entry++) {
        boolean inReach = links.score(entry) >= fewestLinks && !chosen.contains(links.label(entry));
        likenesses[entry] = inReach ? likeness(rest, summaries[entry], false) : 0;
      }
      label = pick(index, links, toFirst);
      if (label == NONE) {
        break;
      }
      chosen.add(label);
    }
    return chosen;
  }

  private LabelScores lookAround(int index) {
    LabelScores links = neighbourLabels.around(index);
    likenesses = DoubleArrays.grow(likenesses, links.size(), 0);
    summaries = ObjectArrays.grow(summaries, links.size(), 0);
    for (int entry = 0; entry < links.size(); entry++) {
      summaries[entry] = state.summary(links.label(entry));
    }
    return links;
  }

  private double likeness(long[] values, CommunitySummary summary, boolean isMember) {
    comparisons++;
    return summary.likeness(values, isMember);
  }

  private static long[] unexplained(long[] values, ValueCounts counts) {
    LongArrayList rest = new LongArrayList(values.length);
    for (long value : values) {
      if (2L * counts.holders(value) < counts.size()) {
        rest.add(value);
      }
    }
    return rest.toLongArray();
  }

  private int pick(int index, LabelScores links, double bestOnOffer) {
    double least = Math.max(customers.usualLikeness()[index], settings.threshold() * bestOnOffer);
    int best = NONE;
    double bestWeight = -1;
    for (int entry = 0; entry < links.size(); entry++) {
      double likeness = likenesses[entry];
      if (likeness == 0 || likeness < least) {
        continue;
      }
      int label = links.label(entry);
      CommunitySummary summary = summaries[entry];
      double weight = pass.weigh(likeness) * links.score(entry) * summary.credit();
      if (likeness >= settings.threshold() * summary.cohesion()
          && (weight > bestWeight || (weight == bestWeight && label < best))) {
        best = label;
        bestWeight = weight;
      }
    }
    return best;
  }
}
