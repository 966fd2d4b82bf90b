package kith.profile.history;

import com.google.common.primitives.ImmutableLongArray;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kith.core.stage.Communities;
import kith.core.stage.RankSizes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Gives each range of ranks its ids, and lists what has happened to those communities as wholes.
 *
 * @param firstNewIds for each reducer, the id of its first community that continues none
 */
record NumberingJob(Communities communities, RankRanges ranges, ImmutableLongArray firstNewIds)
    implements Reduction {
  static final String INPUT = "fates";
  static final String IDS = "lasting-ids";

  /** The merges and splits, as an old id in the high half and a rank in the low. */
  static final String BODIES = "moved-as-a-body";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    RankSizes sizes = new RankSizes(communities.sizes());
    int first = ranges.first(task.index());
    int[] ids = new int[ranges.size(task.index())];
    List<Overlap> merges = new ArrayList<>();
    Int2ObjectMap<Overlap> splits = new Int2ObjectOpenHashMap<>();
    try (TotalOrder.Input changes = new TotalOrder.Input(task, 0)) {
      buckets.next();
      for (HistoryRecords.Decided decided = new HistoryRecords.Decided(buckets); decided.next(); ) {
        Overlap pair = decided.overlap;
        switch (decided.fate) {
          case DIES -> Change.death(pair.old(), pair.oldSize()).addTo(changes);
          case MERGES -> merges.add(pair);
          case SPLITS -> splits.put(pair.rank(), pair);
          case CONTINUES -> {
            ids[pair.rank() - first] = pair.old();
            if (pair.newSize() != pair.oldSize()) {
              new Change(
                      pair.newSize() > pair.oldSize() ? Change.Kind.GROWTH : Change.Kind.SHRINKAGE,
                      pair.old(),
                      pair.old(),
                      pair.newSize(),
                      "",
                      pair.oldSize())
                  .addTo(changes);
            }
          }
        }
      }
      long next = firstNewIds.get(task.index());
      for (int place = 0; place < ids.length; place++) {
        if (ids[place] == 0) {
          ids[place] = Math.toIntExact(next++);
          Overlap split = splits.get(first + place);
          (split == null
                  ? new Change(Change.Kind.BIRTH, ids[place], 0, sizes.sizeOf(first + place), "", 0)
                  : new Change(
                      Change.Kind.SPLIT,
                      ids[place],
                      split.old(),
                      split.newSize(),
                      "",
                      split.oldSize()))
              .addTo(changes);
        }
      }
      for (Overlap merge : merges) {
        new Change(
                Change.Kind.MERGE,
                ids[merge.rank() - first],
                merge.old(),
                merge.oldSize(),
                "",
                merge.oldSize())
            .addTo(changes);
      }
    }
    task.note(IDS, ids);
    task.note(
        BODIES,
        Stream.concat(merges.stream(), splits.values().stream())
            .mapToLong(pair -> (long) pair.old() << 32 | pair.rank())
            .toArray());
  }
}
