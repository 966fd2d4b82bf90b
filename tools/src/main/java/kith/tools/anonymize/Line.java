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
  /** In place of a table: the line is an id and the person that its record has been given. */
  static final int PERSON = -1;

  final Bytes text = new Bytes();
  int table;

  Line(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  static void send(Shuffle out, Bytes text, int table) throws IOException {
    out.by(text, OnlyTag.RECORD).putSmall(table);
  }

  /** Lines that start with the same id meet. */
  static void sendByFirstCell(Shuffle out, String text, int table) throws IOException {
    out.to(out.layout().ofHash(Bytes.of(firstCell(text)).hash()), OnlyTag.RECORD)
        .putText(Bytes.of(text))
        .putSmall(table);
  }

  static String firstCell(String text) {
    int comma = text.indexOf(',');
    return comma < 0 ? text : text.substring(0, comma);
  }

  @Override
  protected void read(Unpacker in) {
    in.getText(text);
    table = in.getSmall();
  }
}
