package kith.link.holders;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

/** The records that {@link HoldersJob} takes. Each goes to the bucket of a record's id. */
public final class HoldersInput {
  /** In the order in which a bucket's records are read. */
  public enum Tag {
    DECIMAL_ID,
    CUSTOMER_RECORD,
    PERSON,
    PLACE,
    HOLDING,
    NUMBERED_ID,
    VALUE
  }

  private HoldersInput() {}

  /** An id that is a customer of its own, since the config has no person codes. */
  public static final class CustomerRecord extends WireRecord {
    public final Bytes id = new Bytes();

    /** The day on which the record was registered, counted from 1970. */
    int day;

    CustomerRecord(Buckets buckets) {
      super(buckets.records(Tag.CUSTOMER_RECORD));
    }

    public static void send(Shuffle out, Bytes id, int day) throws IOException {
      out.by(id, Tag.CUSTOMER_RECORD).putInt(day);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      day = in.getInt();
    }
  }

  /** The person that an id belongs to. One who is left out has a negative position of their own. */
  public static final class Person extends WireRecord {
    /** The position for a record without a person code. */
    public static final int NOBODY = Integer.MIN_VALUE;

    public final Bytes id = new Bytes();
    int part;
    int position;

    Person(Buckets buckets) {
      super(buckets.records(Tag.PERSON));
    }

    public static void send(Shuffle out, Bytes id, int part, int position) throws IOException {
      out.by(id, Tag.PERSON).putSmall(part).putInt(position);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      part = in.getSmall();
      position = in.getInt();
    }
  }

  /** Where a record lives, as a point on the {@link Sphere}, and the number of its town. */
  public static final class Place extends WireRecord {
    public final Bytes id = new Bytes();
    final double[] point = new double[3];
    int town;

    Place(Buckets buckets) {
      super(buckets.records(Tag.PLACE));
    }

    public static void send(Shuffle out, Bytes id, double[] point, int town) throws IOException {
      out.by(id, Tag.PLACE)
          .putDouble(point[0])
          .putDouble(point[1])
          .putDouble(point[2])
          .putSmall(town + 1);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      for (int axis = 0; axis < point.length; axis++) {
        point[axis] = in.getDouble();
      }
      town = in.getSmall() - 1;
    }
  }

  /** A record holds a key, whose first byte is its link's number. */
  public static final class Holding extends WireRecord {
    public final Bytes id = new Bytes();
    public final Bytes key = new Bytes();
    public double weight;

    public Holding(Buckets buckets) {
      super(buckets.records(Tag.HOLDING));
    }

    public static void send(Shuffle out, Bytes id, Bytes key, double weight) throws IOException {
      out.by(id, Tag.HOLDING).putText(key).putWeight(weight);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      in.getText(key);
      weight = in.getWeight();
    }
  }

  /** An id has this number in a batch of listed pairs. */
  public static final class NumberedId extends WireRecord {
    final Bytes id = new Bytes();
    long batch;
    int number;

    NumberedId(Buckets buckets) {
      super(buckets.records(Tag.NUMBERED_ID));
    }

    public static void send(Shuffle out, Bytes id, long batch, int number) throws IOException {
      out.by(id, Tag.NUMBERED_ID).putLong(batch).putSmall(number);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      batch = in.getLong();
      number = in.getSmall();
    }
  }

  /** A record has a value, whose first byte is its attribute's number. */
  public static final class Value extends WireRecord {
    public final Bytes id = new Bytes();
    final Bytes value = new Bytes();

    Value(Buckets buckets) {
      super(buckets.records(Tag.VALUE));
    }

    public static void send(Shuffle out, Bytes id, Bytes value) throws IOException {
      out.by(id, Tag.VALUE).putText(value);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      in.getText(value);
    }
  }
}
