package kith.tools.anonymize;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** One line of the copy, and the number of the table that it belongs to. */
final class Line extends WireRecord {
  final Bytes text = new Bytes();
  int table;

  Line(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  static void send(Shuffle out, Bytes text, int table) throws IOException {
    out.by(text, OnlyTag.RECORD).putSmall(table);
  }

  @Override
  protected void read(Unpacker in) {
    in.getText(text);
    table = in.getSmall();
  }
}
