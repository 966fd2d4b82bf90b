package kith.core.stage;

import java.util.ArrayList;
import java.util.List;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;

/** A cursor over the {@link Edge}s in one block of an Avro file, like the other {@link Cursors}. */
public final class StoredEdge extends WireRecord {
  public int customer;
  public int other;
  public double probability;
  public double groupProbability;
  public final StoredReasons reasons = new StoredReasons();

  /** Format 1 lacks it. */
  private final boolean hasHolderHash;

  public StoredEdge(Schema written, Bytes block) {
    super(Unpacker.of(block));
    hasHolderHash =
        written.getField("reasons").schema().getElementType().getField("holder_hash") != null;
  }

  @Override
  protected void read(Unpacker in) {
    customer = in.getAvroInt();
    other = in.getAvroInt();
    probability = in.getDouble();
    groupProbability = in.getDouble();
    reasons.clear();
    // An array is runs of items, each behind its count, and then a count of 0.
    for (int left; (left = in.getAvroInt()) > 0; ) {
      for (; left > 0; left--) {
        StoredReasons.StoredReason reason = reasons.add();
        reason.link = in.getAvroInt();
        reason.probability = in.getDouble();
        in.getAvroString(reason.label);
        reason.holders = in.getAvroInt();
        reason.firstHolder = in.getAvroInt();
        reason.holderHash = hasHolderHash ? in.getAvroInt() : 0;
      }
    }
  }

  /** A copy that outlives the cursor. */
  public Edge toEdge() {
    List<Reason> copies = new ArrayList<>(reasons.size());
    for (int i = 0; i < reasons.size(); i++) {
      copies.add(reasons.get(i).toReason());
    }
    return new Edge(customer, other, probability, groupProbability, copies);
  }
}
