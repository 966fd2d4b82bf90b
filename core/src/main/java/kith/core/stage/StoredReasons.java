package kith.core.stage;

import java.util.Arrays;
import kith.core.avro.Reason;
import kith.core.collect.Bytes;
import org.apache.avro.util.Utf8;

/**
 * The reasons of the edge that a cursor is on. The objects are reused, so reading allocates
 * nothing.
 */
public final class StoredReasons {
  private StoredReason[] reasons = {};
  private int size;

  /** A {@link Reason}, valid until the cursor moves. */
  public static final class StoredReason {
    public int link;
    public double probability;
    public final Bytes label = new Bytes();
    public int holders;
    public int firstHolder;
    public int holderHash;

    /** A copy that outlives the cursor. */
    public Reason toReason() {
      return new Reason(
          link, probability, new Utf8(label.copy()), holders, firstHolder, holderHash);
    }
  }

  public int size() {
    return size;
  }

  public StoredReason get(int i) {
    return reasons[i];
  }

  public void clear() {
    size = 0;
  }

  /** Adds one, whose fields the caller must set. */
  public StoredReason add() {
    if (size == reasons.length) {
      reasons = Arrays.copyOf(reasons, 2 * size + 1);
      for (int i = size; i < reasons.length; i++) {
        reasons[i] = new StoredReason();
      }
    }
    return reasons[size++];
  }
}
