package kith.profile.history;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.stage.Communities;
import kith.core.stage.RankSizes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Sums each old community's overlaps, and passes on those that qualify. One that has none has died.
 */
record OverlapsJob(Communities communities, Layout next) implements Reduction {
  static final String INPUT = "overlap-counts";
  static final String OUTPUT = "old-communities";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    RankSizes sizes = new RankSizes(communities.sizes());
    try (Shuffle out = task.spool(OUTPUT, next);
        TotalOrder.Input changes = new TotalOrder.Input(task, 0)) {
      while (buckets.next()) {
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        for (HistoryRecords.OverlapCount overlap = new HistoryRecords.OverlapCount(buckets);
            overlap.next(); ) {
          counts.addTo(overlap.pair, overlap.count);
        }
        long[] pairs = counts.keySet().toLongArray();
        Arrays.sort(pairs);
        // Each old community's first pair counts all its members.
        for (int first = 0, end = 1; first < pairs.length; first = end++) {
          int old = (int) (pairs[first] >> 32);
          int oldSize = counts.get(pairs[first]);
          List<Overlap> qualifying = new ArrayList<>(1);
          for (; end < pairs.length && pairs[end] >> 32 == old; end++) {
            Overlap overlap =
                new Overlap(
                    old,
                    oldSize,
                    (int) pairs[end],
                    sizes.sizeOf((int) pairs[end]),
                    counts.get(pairs[end]));
            if (overlap.qualifies()) {
              qualifying.add(overlap);
            }
          }
          if (qualifying.isEmpty()) {
            Change.death(old, oldSize).addTo(changes);
          }
          HistoryRecords.OldCommunity.send(out, qualifying);
        }
      }
    }
  }
}
