package kith.mapreduce.block;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import org.jspecify.annotations.Nullable;

/**
 * Packs records into blocks by bucket and tag, and passes the full blocks on.
 *
 * <p>Hadoop's shuffle costs microseconds a record, however small the record is. So it moves and
 * sorts blocks of thousands, and reducers group the records of a bucket by hashing.
 *
 * <p>A <em>tag</em> says which kind of record a block holds. The tags of one job are the constants
 * of one enum, of sixteen at most, and a reducer gets each bucket's records in their order.
 */
public final class Shuffle implements Closeable {
  private static final int TAG_BITS = 4;
  private static final int MEMORY_BYTES = 16 << 20;

  /** Takes the blocks. A key is a bucket followed by a tag, and sorts in the order of both. */
  public interface Sink extends Closeable {
    void write(int key, Bytes block) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  private final Layout layout;
  private final Sink sink;
  private final @Nullable Packer[] blocks;
  private final int blockBytes;
  private final Bytes view = new Bytes();
  private long records;

  public Shuffle(Layout layout, Sink sink) {
    this.layout = layout;
    this.sink = sink;
    this.blocks = new Packer[layout.buckets() << TAG_BITS];
    this.blockBytes = Ints.constrainToRange(MEMORY_BYTES / layout.buckets(), 1 << 9, 1 << 15);
  }

  @SuppressWarnings("EnumOrdinal") // The order is the point, and keys never outlive a run.
  static int key(int bucket, Enum<?> tag) {
    return bucket << TAG_BITS | tag.ordinal();
  }

  public static int bucketOf(int key) {
    return key >> TAG_BITS;
  }

  public Layout layout() {
    return layout;
  }

  /** How many records were started here. */
  public long records() {
    return records;
  }

  /** Starts a record. */
  public Packer to(int bucket, Enum<?> tag) throws IOException {
    int key = key(bucket, tag);
    Packer block = blocks[key];
    if (block == null) {
      checkArgument(key(0, tag) < 1 << TAG_BITS, "a job has too many kinds of record");
      block = new Packer();
      blocks[key] = block;
    } else if (block.size() >= blockBytes) {
      sink.write(key, block.packed(view));
      block.clear();
    }
    records++;
    return block;
  }

  /** Starts a record with {@code key} as its first field, in the bucket of that key. */
  @CanIgnoreReturnValue
  public Packer by(Bytes key, Enum<?> tag) throws IOException {
    return to(layout.ofHash(key.hash()), tag).putText(key);
  }

  /** Starts a record with the customer as its first field, in the bucket of that customer. */
  @CanIgnoreReturnValue
  public Packer by(Parts parts, int customer, Enum<?> tag) throws IOException {
    return to(layout.ofCustomer(parts, customer), tag).putInt(customer);
  }

  /** Passes on a block that an earlier job packed for this layout. */
  public void forward(int key, Bytes block) throws IOException {
    sink.write(key, block);
  }

  /** Passes on all blocks, full or not. */
  public void flush() throws IOException {
    for (int key = 0; key < blocks.length; key++) {
      Packer block = blocks[key];
      if (block != null) {
        sink.write(key, block.packed(view));
        blocks[key] = null;
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (sink) {
      flush();
    }
  }
}
