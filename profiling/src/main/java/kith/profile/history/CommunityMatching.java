package kith.profile.history;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Decides which communities continue which. Old communities go by their ids, and new ones by rank.
 *
 * <p>A pair qualifies if they share more than half of the smaller one. The most alike pairs go
 * first, and each community takes part in one, so one whose members did not change always keeps its
 * id.
 */
final class CommunityMatching implements Serializable {
  private static final long serialVersionUID = 1;

  private final Int2IntOpenHashMap oldSizes;
  private final int[] newSizes;
  private final long[] ids;
  private final IntOpenHashSet continued = new IntOpenHashSet();
  private final Int2IntOpenHashMap mergedInto = new Int2IntOpenHashMap();
  private final Int2IntOpenHashMap splitFrom = new Int2IntOpenHashMap();
  private final long firstNewId;
  private long nextId;

  /** How many members an old and a new community share. */
  record Overlap(int old, int rank, int shared) {}

  CommunityMatching(List<Overlap> overlaps, Int2IntMap oldSizes, int[] newSizes, long firstNewId) {
    this.oldSizes = new Int2IntOpenHashMap(oldSizes);
    this.newSizes = newSizes;
    this.firstNewId = firstNewId;
    this.nextId = firstNewId;
    ids = new long[newSizes.length];
    Comparator<Overlap> mostAlikeFirst =
        Comparator.comparingDouble(this::jaccard)
            .reversed()
            .thenComparingInt(Overlap::old)
            .thenComparingInt(Overlap::rank);
    for (Overlap overlap : ImmutableList.sortedCopyOf(mostAlikeFirst, overlaps)) {
      boolean mostOfOld = 2 * overlap.shared > oldSizes.get(overlap.old);
      boolean mostOfNew = 2 * overlap.shared > newSizes[overlap.rank - 1];
      if ((mostOfOld || mostOfNew) && ids[overlap.rank - 1] == 0 && continued.add(overlap.old)) {
        ids[overlap.rank - 1] = overlap.old;
      }
      if (mostOfOld) {
        mergedInto.putIfAbsent(overlap.old, overlap.rank);
      }
      if (mostOfNew) {
        splitFrom.putIfAbsent(overlap.rank, overlap.old);
      }
    }
    Arrays.setAll(ids, place -> ids[place] != 0 ? ids[place] : nextId++);
  }

  private double jaccard(Overlap overlap) {
    return (double) overlap.shared
        / (oldSizes.get(overlap.old) + newSizes[overlap.rank - 1] - overlap.shared);
  }

  /** By rank, from 1. */
  long[] ids() {
    return ids;
  }

  long nextId() {
    return nextId;
  }

  /** Whether members pass from the old community to the new one as a body. */
  boolean explains(int old, int rank) {
    return ids[rank - 1] == old
        || (!continued.contains(old) && mergedInto.get(old) == rank)
        || (ids[rank - 1] >= firstNewId && splitFrom.get(rank) == old);
  }

  /** Those of whole communities. */
  List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (int rank = 1; rank <= ids.length; rank++) {
      long id = ids[rank - 1];
      int size = newSizes[rank - 1];
      int old = id < firstNewId ? (int) id : splitFrom.get(rank);
      if (id >= firstNewId || size != oldSizes.get(old)) {
        Change.Kind kind =
            id >= firstNewId
                ? (old > 0 ? Change.Kind.SPLIT : Change.Kind.BIRTH)
                : (size > oldSizes.get(old) ? Change.Kind.GROWTH : Change.Kind.SHRINKAGE);
        changes.add(new Change(kind, id, old, size, "", oldSizes.get(old)));
      }
    }
    for (int old : oldSizes.keySet()) {
      if (!continued.contains(old)) {
        int into = mergedInto.get(old);
        changes.add(
            new Change(
                into > 0 ? Change.Kind.MERGE : Change.Kind.DEATH,
                into > 0 ? ids[into - 1] : 0,
                old,
                oldSizes.get(old),
                "",
                oldSizes.get(old)));
      }
    }
    return changes;
  }
}
