package kith.core.job;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import kith.core.network.Parts;
import org.jspecify.annotations.Nullable;

/**
 * Packs records into blocks by bucket and tag, and passes the full blocks on.
 *
 * <p>Hadoop's shuffle costs microseconds a record, however small the record is. So it moves and
 * sorts blocks of thousands, and reducers group the records of a bucket by hashing.
 */
public final class Shuffle implements Closeable {
  static final int TAG_BITS = 3;

  private static final int MEMORY_BYTES = 16 << 20;

  /** Takes a block whose key is its bucket followed by {@link #TAG_BITS} of tag. */
  interface Sink extends Closeable {
    void write(int key, Bytes block) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  private final Layout layout;
  private final Sink sink;
  private final @Nullable Packer[] blocks;
  private final int blockBytes;
  private final Bytes view = new Bytes();

  Shuffle(Layout layout, Sink sink) {
    this.layout = layout;
    this.sink = sink;
    this.blocks = new Packer[layout.buckets() << TAG_BITS];
    this.blockBytes = Ints.constrainToRange(MEMORY_BYTES / layout.buckets(), 1 << 9, 1 << 15);
  }

  public Layout layout() {
    return layout;
  }

  /** Starts a record. Within a bucket, records reach the reducer in the order of their tags. */
  public Packer to(int bucket, int tag) throws IOException {
    int key = bucket << TAG_BITS | tag;
    Packer block = blocks[key];
    if (block == null) {
      block = new Packer();
      blocks[key] = block;
    } else if (block.size() >= blockBytes) {
      sink.write(key, block.packed(view));
      block.clear();
    }
    return block;
  }

  /** Starts a record with {@code key} as its first field, in the bucket of that key. */
  @CanIgnoreReturnValue
  public Packer by(Bytes key, int tag) throws IOException {
    return to(layout.ofHash(key.hash()), tag).putText(key);
  }

  /** Starts a record with the customer as its first field, in the bucket of that customer. */
  @CanIgnoreReturnValue
  public Packer by(Parts parts, int customer, int tag) throws IOException {
    return to(layout.ofCustomer(parts, customer), tag).putInt(customer);
  }

  /** Passes on a block that an earlier job packed for this layout. */
  void forward(int key, Bytes block) throws IOException {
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
