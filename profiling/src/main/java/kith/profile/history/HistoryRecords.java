package kith.profile.history;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** The records of the two jobs of {@link LastingIds}. */
final class HistoryRecords {
  /** The tags of the second job. */
  private enum Tag {
    OVERLAP,
    CUSTOMER
  }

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
      super(buckets.records(Tag.OVERLAP));
    }

    static void send(Shuffle out, long pair, int count) throws IOException {
      out.to(0, Tag.OVERLAP).putLong(pair).putSmall(count);
    }

    @Override
    protected void read(Unpacker in) {
      pair = in.getLong();
      count = in.getSmall();
    }
  }

  /** A customer who has communities in both runs, each list in rising order. */
  static final class CustomerHistory extends WireRecord {
    final Bytes id = new Bytes();
    int[] oldIds = {};
    int[] newRanks = {};

    CustomerHistory(Buckets buckets) {
      super(buckets.records(Tag.CUSTOMER));
    }

    static void send(Shuffle out, Bytes id, int[] oldIds, int[] newRanks) throws IOException {
      Packer record = out.to(0, Tag.CUSTOMER).putText(id);
      for (int[] list : List.of(oldIds, newRanks)) {
        record.putSmall(list.length);
        Arrays.stream(list).sorted().forEach(record::putSmall);
      }
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      oldIds = IntStream.range(0, in.getSmall()).map(unused -> in.getSmall()).toArray();
      newRanks = IntStream.range(0, in.getSmall()).map(unused -> in.getSmall()).toArray();
    }
  }
}
