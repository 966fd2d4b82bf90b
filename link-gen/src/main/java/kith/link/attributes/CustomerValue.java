package kith.link.attributes;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** A customer's value of one attribute, behind that attribute's number. */
public final class CustomerValue extends WireRecord {
  /** The flag of a known case travels as an attribute of this number, with an empty value. */
  public static final int FLAG = 255;

  /** The customer's position in its part. */
  int position;

  final Bytes value = new Bytes();

  CustomerValue(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  /** The size of a part is not known yet, so its buckets take its positions in turn. */
  public static void send(Shuffle out, int part, int position, Bytes value) throws IOException {
    int perPart = out.layout().bucketsPerReducer();
    out.to(part * perPart + position % perPart, OnlyTag.RECORD).putInt(position).putText(value);
  }

  @Override
  protected void read(Unpacker in) {
    position = in.getInt();
    in.getText(value);
  }
}
