package kith.link.keys;

import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

/** The records that {@link KeysJob} takes. */
public final class KeysInput {
  /** In the order in which a bucket's records are read. */
  private enum Tag {
    HOLDER,
    PAIR_END,
    PAIR
  }

  private KeysInput() {}

  /**
   * A customer holds a key, whose first byte is its link's number. It goes to the bucket of that
   * key.
   */
  public static final class KeyHolder extends WireRecord {
    final Bytes key = new Bytes();
    double weight;
    int part;

    /** The customer's position in its part. */
    int position;

    KeyHolder(Buckets buckets) {
      super(buckets.records(Tag.HOLDER));
    }

    public static void send(Shuffle out, Bytes key, double weight, int part, int position)
        throws IOException {
      out.by(key, Tag.HOLDER).putWeight(weight).putSmall(part).putInt(position);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(key);
      weight = in.getWeight();
      part = in.getSmall();
      position = in.getInt();
    }
  }

  /** The customer behind a number in one {@link PairBatch}. */
  public static final class PairEnd extends WireRecord {
    long batch;
    int number;
    int part;

    /** The customer's position in its part, or the {@link LeftOut#code} of why there is none. */
    int position;

    PairEnd(Buckets buckets) {
      super(buckets.records(Tag.PAIR_END));
    }

    public static void send(Shuffle out, long batch, int number, int part, int position)
        throws IOException {
      out.to(PairBatch.bucketOf(batch, out.layout()), Tag.PAIR_END)
          .putLong(batch)
          .putSmall(number)
          .putSmall(part)
          .putInt(position);
    }

    @Override
    protected void read(Unpacker in) {
      batch = in.getLong();
      number = in.getSmall();
      part = in.getSmall();
      position = in.getInt();
    }
  }

  /** Some rows of one {@link PairBatch}. */
  static final class Pairs extends WireRecord {
    long batch;
    private final Bytes rows = new Bytes();

    Pairs(Buckets buckets) {
      super(buckets.records(Tag.PAIR));
    }

    static void send(Shuffle out, long batch, Bytes rows) throws IOException {
      out.to(PairBatch.bucketOf(batch, out.layout()), Tag.PAIR).putLong(batch).putText(rows);
    }

    @Override
    protected void read(Unpacker in) {
      batch = in.getLong();
      in.getText(rows);
    }

    Pair rows() {
      return new Pair(Unpacker.of(rows));
    }
  }

  /** A listed pair, by the numbers that its batch has for the two ids. */
  static final class Pair extends WireRecord {
    int source;
    int target;
    double weight;

    private Pair(Unpacker rows) {
      super(rows);
    }

    static void write(Packer rows, int source, int target, double weight) {
      rows.putInt(source).putInt(target).putWeight(weight);
    }

    @Override
    protected void read(Unpacker in) {
      source = in.getInt();
      target = in.getInt();
      weight = in.getWeight();
    }
  }
}
