package kith.profile.history;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import kith.core.codec.Packer;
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
      out.to(out.layout().ofNumber(pair >> 32), OnlyTag.RECORD).putLong(pair).putSmall(count);
    }

    @Override
    protected void read(Unpacker in) {
      pair = in.getLong();
      count = in.getSmall();
    }
  }

  /**
   * An old community at a new one that it overlaps. The first of those also gets all its overlaps.
   */
  static final class OldCommunity extends WireRecord {
    int rank;
    int id;
    final Bytes overlaps = new Bytes();

    OldCommunity(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, List<Overlap> overlaps) throws IOException {
      Packer all = new Packer();
      overlaps.forEach(overlap -> overlap.write(all));
      for (Overlap overlap : overlaps) {
        out.to(out.layout().ofNumber(overlap.rank()), OnlyTag.RECORD)
            .putSmall(overlap.rank())
            .putSmall(overlap.old())
            .putText(all.packed(new Bytes()));
        all.clear();
      }
    }

    @Override
    protected void read(Unpacker in) {
      rank = in.getSmall();
      id = in.getSmall();
      in.getText(overlaps);
    }
  }

  /** What an overlap has turned out to be, at its new community. */
  static final class Decided extends WireRecord {
    Fate fate = Fate.CONTINUES;
    Overlap overlap = new Overlap(0, 0, 0, 0, 0);

    Decided(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, RankRanges ranges, Fate fate, Overlap overlap)
        throws IOException {
      overlap.write(
          out.to(ranges.reducerOf(overlap.rank()), OnlyTag.RECORD)
              .putSmall(Fate.ALL.indexOf(fate)));
    }

    @Override
    protected void read(Unpacker in) {
      fate = Fate.ALL.get(in.getSmall());
      overlap = Overlap.read(in);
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
