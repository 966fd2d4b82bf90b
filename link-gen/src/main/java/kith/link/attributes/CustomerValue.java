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

  /** An amount travels as one of this number. Its measure's number and its digits follow. */
  public static final int AMOUNT = 254;

  /** The customer's position in its part. */
  int position;

  final Bytes value = new Bytes();

  CustomerValue(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  /** What a value's rows are counted under, as an attribute's number. */
  public static int ownerOf(Bytes value) {
    return value.at(0) == AMOUNT ? ownerOfMeasure(value.at(1)) : value.at(0);
  }

  public static int ownerOfMeasure(int measure) {
    return FLAG + 1 + measure;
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
