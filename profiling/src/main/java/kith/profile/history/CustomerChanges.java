package kith.profile.history;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;

/**
 * Finds the customers of one spool of histories who have changed.
 *
 * @param numbered the output of {@link NumberingJob}
 */
record CustomerChanges(Spool histories, int number, CommunityIds ids, JobOutput numbered)
    implements Source {
  @Override
  public long bytes() {
    return histories.bytes();
  }

  @Override
  public void map(Task task, Shuffle unused) throws IOException {
    LongSet bodies = new LongOpenHashSet();
    numbered
        .notes(task.conf(), NumberingJob.BODIES, long[].class)
        .forEach(some -> bodies.addAll(LongArrayList.wrap(some)));
    Comparison comparison = new Comparison(ids.load(task.conf()), bodies);
    try (Spool.Reader in = histories.open(task.conf());
        TotalOrder.Input changes = new TotalOrder.Input(task, number)) {
      for (HistoryRecords.CustomerHistory customer =
              new HistoryRecords.CustomerHistory(in.asOneBucket());
          customer.next(); ) {
        comparison.compare(customer, changes);
      }
    }
  }

  private record Comparison(IntToLongFunction idOf, LongSet bodies) {
    /** Whether members pass from the old community to the new one as a body. */
    boolean explains(int old, int rank) {
      return idOf.applyAsLong(rank) == old || bodies.contains((long) old << 32 | rank);
    }

    /**
     * A customer moves who leaves one community and joins another, and not in a merge or a split.
     */
    void compare(HistoryRecords.CustomerHistory customer, TotalOrder.Input changes)
        throws IOException {
      int[] olds = customer.oldIds;
      int[] ranks = customer.newRanks;
      if (customer.isNewCase) {
        Change.of(
                Change.Kind.CASE,
                ranks.length == 0 ? 0 : idOf.applyAsLong(ranks[0]),
                0,
                customer.id)
            .addTo(changes);
      }
      if (olds.length == 1 && ranks.length == 1 && explains(olds[0], ranks[0])) {
        return;
      }
      int[] left =
          Arrays.stream(olds)
              .filter(old -> Arrays.stream(ranks).noneMatch(rank -> explains(old, rank)))
              .toArray();
      int[] joined =
          Arrays.stream(ranks)
              .filter(rank -> Arrays.stream(olds).noneMatch(old -> explains(old, rank)))
              .toArray();
      for (int i = 0; i < Math.max(left.length, joined.length); i++) {
        Change.of(
                i >= left.length
                    ? Change.Kind.JOIN
                    : i >= joined.length ? Change.Kind.LEAVE : Change.Kind.MOVE,
                i < joined.length ? idOf.applyAsLong(joined[i]) : 0,
                i < left.length ? left[i] : 0,
                customer.id)
            .addTo(changes);
      }
    }
  }
}
