package kith.link.keys;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/**
 * A customer holds a key, whose first byte is its link's number. It goes to the bucket of that key.
 */
public final class KeyHolder extends WireRecord {
  final Bytes key = new Bytes();
  double weight;
  int part;

  /**
   * The customer's position in its part, or the {@link LeftOut#code} of why a listed pair lacks
   * this end.
   */
  int position;

  KeyHolder(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  public static void send(Shuffle out, Bytes key, double weight, int part, int position)
      throws IOException {
    out.by(key, OnlyTag.RECORD).putWeight(weight).putSmall(part).putInt(position);
  }

  @Override
  protected void read(Unpacker in) {
    in.getText(key);
    weight = in.getWeight();
    part = in.getSmall();
    position = in.getInt();
  }
}
