package kith.profile.history;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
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
final class CommunityMatching {
  private final Int2IntMap oldSizes;
  private final int[] newSizes;
  private final long[] ids;
  private final IntSet continued = new IntOpenHashSet();
  private final Int2IntMap mergedInto = new Int2IntOpenHashMap();
  private final Int2IntMap splitFrom = new Int2IntOpenHashMap();
  private final long firstNewId;
  private long nextId;

  /** How many members an old and a new community share. */
  record Overlap(int old, int rank, int shared) {}

  /** {@code community} and {@code previous} are 0 where there is none. */
  record Change(String kind, long community, long previous, int size) {}

  CommunityMatching(List<Overlap> overlaps, Int2IntMap oldSizes, int[] newSizes, long firstNewId) {
    this.oldSizes = oldSizes;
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

  List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (int rank = 1; rank <= ids.length; rank++) {
      if (ids[rank - 1] >= firstNewId) {
        changes.add(
            new Change(
                splitFrom.containsKey(rank) ? "split" : "birth",
                ids[rank - 1],
                splitFrom.get(rank),
                newSizes[rank - 1]));
      }
    }
    oldSizes
        .keySet()
        .intStream()
        .sorted()
        .filter(old -> !continued.contains(old))
        .forEach(
            old ->
                changes.add(
                    mergedInto.containsKey(old)
                        ? new Change("merge", ids[mergedInto.get(old) - 1], old, oldSizes.get(old))
                        : new Change("death", 0, old, oldSizes.get(old))));
    changes.sort(Comparator.comparing(Change::kind));
    return changes;
  }
}
