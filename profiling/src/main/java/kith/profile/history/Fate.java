package kith.profile.history;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/**
 * What an overlap turns out to be. The most alike pairs go first, and each community continues at
 * most one other, so one whose members did not change always keeps its id.
 */
enum Fate {
  CONTINUES,
  MERGES,
  SPLITS,

  /** The old community neither goes on nor merges. */
  DIES;

  static final ImmutableList<Fate> ALL = ImmutableList.copyOf(values());

  private static final Comparator<Overlap> MOST_ALIKE_FIRST =
      Comparator.comparingDouble(Overlap::jaccard)
          .reversed()
          .thenComparingInt(Overlap::old)
          .thenComparingInt(Overlap::rank);

  /** Takes the overlaps that have a fate. */
  interface Visitor {
    void visit(Fate fate, Overlap overlap) throws IOException;
  }

  /** The overlaps qualify, and are all such of their communities. */
  static void decide(List<Overlap> overlaps, Visitor visitor) throws IOException {
    overlaps.sort(MOST_ALIKE_FIRST);
    // Old ids, and negated ranks, whose fate is known.
    IntSet settled = new IntOpenHashSet(2);
    for (Overlap overlap : overlaps) {
      if (!settled.contains(-overlap.rank()) && settled.add(overlap.old())) {
        settled.add(-overlap.rank());
        visitor.visit(CONTINUES, overlap);
      }
    }
    for (Overlap overlap : overlaps) {
      if (overlap.isMostOfOld() && settled.add(overlap.old())) {
        visitor.visit(MERGES, overlap);
      }
      if (overlap.isMostOfNew() && settled.add(-overlap.rank())) {
        visitor.visit(SPLITS, overlap);
      }
    }
    for (Overlap overlap : overlaps) {
      if (settled.add(overlap.old())) {
        visitor.visit(DIES, overlap);
      }
    }
  }
}
