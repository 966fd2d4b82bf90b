package kith.profile.index;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import kith.core.avro.DroppedKey;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.stage.StoredEdge;
import kith.core.storage.AvroBlock;
import kith.core.storage.Extent;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.index.IndexEntry;
import kith.table.value.Letters;
import org.apache.avro.util.Utf8;

/** The values of a run's index. Their layout is part of the stored format. */
final class Values {
  private Values() {}

  /**
   * The same for names that differ only in letter case or accents. A find is always checked against
   * the name itself.
   */
  static int hashOf(Bytes name) {
    int allBits = 0;
    for (int i = 0; i < name.length(); i++) {
      allBits |= name.at(i);
    }
    Bytes plain = allBits < 0x80 ? name : Bytes.of(Letters.plain(name.toString()));
    long hash = 0;
    byte[] bytes = plain.array();
    for (int i = plain.offset(), end = i + plain.length(); i < end; i++) {
      hash = (hash + (bytes[i] | 0x20)) * 0x9E3779B97F4A7C15L;
    }
    return (int) (HashCommon.murmurHash3(hash) >>> Integer.SIZE);
  }

  /** Sends entries from one mapper. */
  static final class Sender {
    private final Shuffle out;
    private final Packer value = new Packer();
    private final Bytes view = new Bytes();

    Sender(Shuffle out) {
      this.out = out;
    }

    private void send(int kind, int key) throws IOException {
      IndexEntry.send(out, kind, key, value.packed(view));
      value.clear();
    }

    void number(Kind kind, int key, int number) throws IOException {
      value.putInt(number);
      send(kind.number, key);
    }

    void numbers(Kind kind, int key, int[] numbers) throws IOException {
      value.putSmalls(numbers);
      send(kind.number, key);
    }

    void text(Kind kind, int key, int owner, Bytes text) throws IOException {
      value.putSmall(owner).putText(text);
      send(kind.number, key);
    }

    void backEdge(StoredEdge edge) throws IOException {
      value.putInt(edge.customer).putWeight(edge.probability).putOftenZero(edge.groupProbability);
      send(Kind.BACK_EDGE.number, edge.other);
    }

    void dropped(DroppedKey key) throws IOException {
      value
          .putSmall(key.getLink())
          .putLong(key.getKey())
          .putText(new Bytes().view((Utf8) key.getLabel()))
          .putSmall(key.getHolders())
          .putText(new Bytes().view((Utf8) key.getCause()));
      send(Kind.DROPPED_KEY.number, key.getCustomer());
    }

    void pointer(DataSet set, int range, Pointer pointer) throws IOException {
      value.putText(Bytes.of(pointer.file));
      pointer.block.extent().write(value);
      value.putSmall(pointer.block.records()).putLong(pointer.block.first());
      pointer.block.schema().write(value);
      value.putInt(pointer.least).putInt(pointer.most);
      send(set.kind, range);
    }
  }

  /** A block, and the bounds of its records' numbers. */
  record Pointer(String file, AvroBlock block, int least, int most) {
    static Pointer read(Unpacker in) {
      return new Pointer(
          in.getText(new Bytes()).toString(),
          new AvroBlock(Extent.read(in), in.getSmall(), in.getLong(), Extent.read(in)),
          in.getInt(),
          in.getInt());
    }
  }

  static final class OneNumber extends WireRecord {
    int number;

    OneNumber(Unpacker values) {
      super(values);
    }

    @Override
    protected void read(Unpacker in) {
      number = in.getInt();
    }
  }

  static final class Numbers extends WireRecord {
    int[] numbers = {};

    Numbers(Unpacker values) {
      super(values);
    }

    @Override
    protected void read(Unpacker in) {
      numbers = in.getSmalls();
    }
  }

  /** A text of the measure or attribute with the number {@code owner}. */
  static final class Text extends WireRecord {
    int owner;
    final Bytes text = new Bytes();

    Text(Unpacker values) {
      super(values);
    }

    @Override
    protected void read(Unpacker in) {
      owner = in.getSmall();
      in.getText(text);
    }
  }

  static final class BackEdge extends WireRecord {
    int other;
    double probability;
    double groupProbability;

    BackEdge(Unpacker values) {
      super(values);
    }

    @Override
    protected void read(Unpacker in) {
      other = in.getInt();
      probability = in.getWeight();
      groupProbability = in.getOftenZero();
    }
  }

  static final class Dropped extends WireRecord {
    DroppedKey key = new DroppedKey();
    private final int customer;

    Dropped(Unpacker values, int customer) {
      super(values);
      this.customer = customer;
    }

    @Override
    protected void read(Unpacker in) {
      key =
          new DroppedKey(
              customer,
              in.getSmall(),
              in.getLong(),
              in.getText(new Bytes()).toString(),
              in.getSmall(),
              in.getText(new Bytes()).toString());
    }
  }
}
