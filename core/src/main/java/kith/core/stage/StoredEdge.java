package kith.core.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;
import org.apache.avro.util.Utf8;

/** A cursor over the {@link Edge}s in one block of an Avro file, like the other {@link Cursors}. */
public final class StoredEdge extends WireRecord {
  public int customer;
  public int other;
  public double probability;
  public double groupProbability;
  public int reasonCount;

  private StoredReason[] reasons = {};

  /** Format 1 lacks it. */
  private final boolean hasHolderHash;

  /** A {@link Reason}, valid until the cursor moves. */
  public static final class StoredReason {
    public int link;
    public double probability;
    public final Bytes label = new Bytes();
    public int holders;
    public int firstHolder;
    public int holderHash;
  }

  public StoredEdge(Schema written, Bytes block) {
    super(Unpacker.of(block));
    hasHolderHash =
        written.getField("reasons").schema().getElementType().getField("holder_hash") != null;
  }

  public StoredReason reason(int i) {
    return reasons[i];
  }

  @Override
  protected void read(Unpacker in) {
    customer = in.getAvroInt();
    other = in.getAvroInt();
    probability = in.getDouble();
    groupProbability = in.getDouble();
    reasonCount = 0;
    // An array is runs of items, each behind its count, and then a count of 0.
    for (int left; (left = in.getAvroInt()) > 0; ) {
      for (; left > 0; left--) {
        StoredReason reason = nextReason();
        reason.link = in.getAvroInt();
        reason.probability = in.getDouble();
        in.getAvroString(reason.label);
        reason.holders = in.getAvroInt();
        reason.firstHolder = in.getAvroInt();
        reason.holderHash = hasHolderHash ? in.getAvroInt() : 0;
      }
    }
  }

  private StoredReason nextReason() {
    if (reasonCount == reasons.length) {
      reasons = Arrays.copyOf(reasons, 2 * reasonCount + 1);
      for (int i = reasonCount; i < reasons.length; i++) {
        reasons[i] = new StoredReason();
      }
    }
    return reasons[reasonCount++];
  }

  /** A copy that outlives the cursor. */
  public Edge toEdge() {
    List<Reason> copies = new ArrayList<>(reasonCount);
    for (int i = 0; i < reasonCount; i++) {
      StoredReason reason = reasons[i];
      copies.add(
          new Reason(
              reason.link,
              reason.probability,
              new Utf8(reason.label.copy()),
              reason.holders,
              reason.firstHolder,
              reason.holderHash));
    }
    return new Edge(customer, other, probability, groupProbability, copies);
  }
}
