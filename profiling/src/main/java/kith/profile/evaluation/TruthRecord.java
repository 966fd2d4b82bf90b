package kith.profile.evaluation;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

/** One line of a known grouping, on its way to the task that compares a run with it. */
public final class TruthRecord extends WireRecord {
  /** What a line stands for. */
  public enum Kind {
    /** A customer and a community, which may be empty. */
    ROW,
    /** A line that is probably a header. It counts as a row only if it names a customer. */
    HEADER,
    /** A customer who is to be compared even without a community. */
    PRESENT
  }

  public final Bytes customer = new Bytes();
  public final Bytes community = new Bytes();

  public TruthRecord(Buckets buckets, Kind kind) {
    super(buckets.records(kind));
  }

  public static void send(Shuffle out, Kind kind, Bytes customer, Bytes community)
      throws IOException {
    out.to(0, kind).putText(customer).putText(community);
  }

  @Override
  protected void read(Unpacker in) {
    in.getText(customer);
    in.getText(community);
  }
}
