package kith.profile.history;

import java.io.IOException;
import java.util.Arrays;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** The records of the jobs of {@link LastingIds}. */
final class HistoryRecords {
  /**
   * In place of a community: the customer is a known case in this run, or was in the previous one.
   */
  static final int CASE = Integer.MIN_VALUE;

  static final int OLD_CASE = Integer.MAX_VALUE;

  private HistoryRecords() {}

  /** A customer's place in either run. */
  static final class RunMembership extends WireRecord {
    final Bytes id = new Bytes();

    /** The community's id in the previous run or, negated, its rank in this one. */
    int community;

    RunMembership(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Bytes id, int community) throws IOException {
      out.by(id, OnlyTag.RECORD).putInt(community);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      community = in.getInt();
    }
  }

  /** How many customers one reducer saw in both an old community and a new one. */
  static final class OverlapCount extends WireRecord {
    /** The old id in the high half. The low half is the new rank, or 0 to count all old members. */
    long pair;

    int count;

    OverlapCount(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, long pair, int count) throws IOException {
      out.to(0, OnlyTag.RECORD).putLong(pair).putSmall(count);
    }

    @Override
    protected void read(Unpacker in) {
      pair = in.getLong();
      count = in.getSmall();
    }
  }

  /** A customer's communities in both runs, each list in rising order. */
  static final class CustomerHistory extends WireRecord {
    final Bytes id = new Bytes();
    int[] oldIds = {};
    int[] newRanks = {};
    boolean isNewCase;

    CustomerHistory(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Bytes id, int[] oldIds, int[] newRanks, boolean isNewCase)
        throws IOException {
      Arrays.sort(oldIds);
      Arrays.sort(newRanks);
      out.to(0, OnlyTag.RECORD)
          .putText(id)
          .putSmalls(oldIds)
          .putSmalls(newRanks)
          .putFlag(isNewCase);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      oldIds = in.getSmalls();
      newRanks = in.getSmalls();
      isNewCase = in.getFlag();
    }
  }
}
