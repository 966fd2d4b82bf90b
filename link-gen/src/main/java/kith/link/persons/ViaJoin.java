package kith.link.persons;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.KeyRules;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;

/**
 * Joins the two tables of links with {@code via}. A bucket's keys wait in memory, and its rows
 * stream past them.
 */
final class ViaJoin {
  private static final int END = -1;

  private final Shuffle out;
  private final RowCounts[] counts;
  private final long[] offered;
  private final DecimalIds decimals = new DecimalIds();
  private final TextIndex values = new TextIndex();

  /** For each join value, its latest key or the code of why it has none. */
  private final IntArrayList latestKey = new IntArrayList();

  /** For each key, the one before it with the same join value. */
  private final IntArrayList earlierKey = new IntArrayList();

  /** Each behind the number of its join value, so that a repeated row counts once. */
  private final TextIndex keys = new TextIndex();

  private final Packer numbered = new Packer();
  private final Bytes view = new Bytes();
  private final FanOut fanOut = new FanOut();
  private final DoubleArrayList weights = new DoubleArrayList();

  ViaJoin(int links, Shuffle out) {
    this.out = out;
    this.counts = RowCounts.forLinks(links);
    this.offered = new long[links];
  }

  /** Takes the current bucket. */
  void join(Buckets buckets) throws IOException {
    decimals.startBucket(buckets, PersonsInput.Tag.DECIMAL_JOIN_VALUE);
    for (PersonsInput.JoinKey row = new PersonsInput.JoinKey(buckets); row.next(); ) {
      int index = values.add(decimals.checked(row.value, 1));
      if (index == latestKey.size()) {
        latestKey.add(row.leftOut < 0 ? row.leftOut : END);
      }
      if (row.leftOut < 0 && latestKey.getInt(index) < 0) {
        // Of several reasons the same one must count, in whatever order they arrive.
        latestKey.set(index, Math.min(row.leftOut, latestKey.getInt(index)));
      }
      if (row.leftOut == 0) {
        offered[row.value.at(0)]++;
        addKey(index, row);
      }
    }

    for (PersonsInput.JoinRow row = new PersonsInput.JoinRow(buckets); row.next(); ) {
      int index = values.find(decimals.checked(row.value, 1));
      int held = index == TextIndex.ABSENT ? LeftOut.NO_KEY.code() : latestKey.getInt(index);
      LeftOut reason = held < 0 ? LeftOut.ofCode(held) : LeftOut.IGNORED_KEY;
      for (; held >= 0; held = earlierKey.getInt(held)) {
        fanOut.add(index, row.value);
        keys.get(held, view)
            .view(view.array(), view.offset() + Integer.BYTES, view.length() - Integer.BYTES);
        HoldersInput.Holding.send(out, row.id, view, weights.getDouble(held));
        reason = weights.getDouble(held) == KeyRules.IGNORED ? reason : null;
      }
      if (reason != null) {
        counts[row.value.at(0)].leaveOut(reason);
      }
    }
    values.clear();
    latestKey.clear();
    earlierKey.clear();
    keys.clear();
    weights.clear();
    fanOut.clear();
  }

  private void addKey(int value, PersonsInput.JoinKey row) {
    int key = keys.add(numbered.clear().putInt(value).putRaw(row.key).packed(view));
    if (key == weights.size()) {
      earlierKey.add(latestKey.set(value, key));
      weights.add(row.weight);
    } else {
      weights.set(key, Math.max(row.weight, weights.getDouble(key)));
    }
  }

  void report(Task task) {
    RowCounts.report(task, counts);
    for (int link = 0; link < offered.length; link++) {
      task.counts().add(PersonsJob.JOIN_KEYS + link, offered[link]);
    }
  }
}
