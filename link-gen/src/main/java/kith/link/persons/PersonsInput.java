package kith.link.persons;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

/**
 * The records that {@link PersonsJob} takes. A join value is a {@code via} column's text behind its
 * link's number.
 */
public final class PersonsInput {
  /** In the order in which a bucket's records are read. */
  public enum Tag {
    DECIMAL_ID,
    CODED_RECORD,
    UNCODED_RECORD,
    DECIMAL_JOIN_VALUE,
    JOIN_KEY,
    JOIN_ROW,
    DECIMAL_OWNED,
    OWNER,
    OWNED_VALUE
  }

  private PersonsInput() {}

  /** A row of the customer table that has a person code, by that code. */
  public static final class CodedRecord extends WireRecord {
    public final Bytes code = new Bytes();
    public final Bytes id = new Bytes();

    /** The day on which the record was registered, counted from 1970. */
    int day;

    public CodedRecord(Buckets buckets) {
      super(buckets.records(Tag.CODED_RECORD));
    }

    /** All spellings of a code meet, because the folded one chooses the bucket. */
    public static void send(Shuffle out, Bytes foldedCode, Bytes code, Bytes id, int day)
        throws IOException {
      out.to(out.layout().ofHash(foldedCode.hash()), Tag.CODED_RECORD)
          .putText(code)
          .putText(id)
          .putInt(day);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(code);
      in.getText(id);
      day = in.getInt();
    }
  }

  /** A row of the customer table without a person code. */
  public static final class UncodedRecord extends WireRecord {
    public final Bytes id = new Bytes();

    UncodedRecord(Buckets buckets) {
      super(buckets.records(Tag.UNCODED_RECORD));
    }

    public static void send(Shuffle out, Bytes id) throws IOException {
      out.by(id, Tag.UNCODED_RECORD);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
    }
  }

  /** A row of a link's second table: a join value and its key, or why it has none. */
  public static final class JoinKey extends WireRecord {
    final Bytes value = new Bytes();

    /** 0 if there is a key, else the {@link LeftOut#code} of why there is none. */
    int leftOut;

    final Bytes key = new Bytes();
    double weight;

    JoinKey(Buckets buckets) {
      super(buckets.records(Tag.JOIN_KEY));
    }

    public static void send(Shuffle out, Bytes value, Bytes key, double weight) throws IOException {
      out.by(value, Tag.JOIN_KEY).putSmall(0).putText(key).putWeight(weight);
    }

    public static void send(Shuffle out, Bytes value, LeftOut reason) throws IOException {
      out.by(value, Tag.JOIN_KEY).putSmall(reason.code());
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(value);
      leftOut = in.getSmall();
      if (leftOut == 0) {
        in.getText(key);
        weight = in.getWeight();
      }
    }
  }

  /** A row of a link's first table: a join value and the id of a record that holds its keys. */
  public static final class JoinRow extends WireRecord {
    final Bytes value = new Bytes();
    public final Bytes id = new Bytes();

    JoinRow(Buckets buckets) {
      super(buckets.records(Tag.JOIN_ROW));
    }

    public static void send(Shuffle out, Bytes value, Bytes id) throws IOException {
      out.by(value, Tag.JOIN_ROW).putText(id);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(value);
      in.getText(id);
    }
  }
}
