package kith.link.match.read;

import java.io.IOException;
import java.util.List;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** A distinct record in its part's file. Its number is its place in the files, taken in order. */
public final class StoredRecord extends WireRecord {
  /** Ends each field's value. No cleaned value holds it. */
  static final char SEPARATOR = '\t';

  /** The fields' values, and then the {@link PersonKey} of its code if it has one. */
  public final Bytes values = new Bytes();

  /** How many different ids its rows have. */
  public int copies;

  /** Those ids, in order, for {@link Id} to read. */
  public final Bytes ids = new Bytes();

  StoredRecord(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  static void send(Shuffle out, Bytes values, int copies, Bytes ids) throws IOException {
    out.to(0, OnlyTag.RECORD).putText(values).putSmall(copies).putText(ids);
  }

  @Override
  protected void read(Unpacker in) {
    in.getText(values);
    copies = in.getSmall();
    in.getText(ids);
  }

  /** One of a record's ids. */
  public static final class Id extends WireRecord {
    public final Bytes text = new Bytes();

    public Id(byte[] ids) {
      super(Unpacker.of(List.of(ids)));
    }

    static void send(Packer ids, Bytes id) {
      ids.putText(id);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(text);
    }
  }
}
