package kith.profile.leads;

import java.io.IOException;
import java.io.Serializable;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/**
 * One reason to look at a customer: a ring, or a key.
 *
 * @param ring 0 for a key
 * @param nearestCase the id of a known case; empty if none is near
 * @param steps how many keys lie between the two
 * @param via those keys, from the customer on
 */
public record Clue(double score, int ring, String nearestCase, int steps, String via)
    implements Serializable {
  public Clue inRing(int id) {
    return new Clue(score, id, nearestCase, steps, via);
  }

  public static void send(Shuffle out, Parts parts, int customer, Clue clue) throws IOException {
    clue.write(out.by(parts, customer, OnlyTag.RECORD));
  }

  void write(Packer out) {
    out.putDouble(score)
        .putSmall(ring)
        .putText(Bytes.of(nearestCase))
        .putSmall(steps)
        .putText(Bytes.of(via));
  }

  static Clue read(Unpacker in) {
    Bytes text = new Bytes();
    return new Clue(
        in.getDouble(),
        in.getSmall(),
        in.getText(text).toString(),
        in.getSmall(),
        in.getText(text).toString());
  }

  /** A clue at its customer. */
  static final class Arrived extends WireRecord {
    int customer;
    Clue clue = new Clue(0, 0, "", 0, "");

    Arrived(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      clue = Clue.read(in);
    }
  }
}
