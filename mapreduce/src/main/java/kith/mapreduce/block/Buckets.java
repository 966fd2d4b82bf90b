package kith.mapreduce.block;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;

/** A reducer's input: its buckets in rising order, each a stream of records by rising tag. */
public final class Buckets {
  /** The key that follows the last block. */
  public static final int END = Integer.MAX_VALUE;

  /** Gives the blocks that {@link Shuffle} wrote, by rising key. */
  public interface SortedBlocks {
    /** Points {@code block} at the next one, and returns its key or {@link #END}. */
    int next(Bytes block) throws IOException;
  }

  private final SortedBlocks blocks;
  private final Bytes block = new Bytes();
  private int bucket = -1;
  private int key;
  private boolean blockUsed = true;

  public Buckets(SortedBlocks blocks) {
    this.blocks = blocks;
  }

  /** Moves to the next bucket that has records. */
  @CanIgnoreReturnValue
  public boolean next() {
    int next = peek();
    checkState(next == END || Shuffle.bucketOf(next) != bucket, "records were left unread");
    bucket = Shuffle.bucketOf(next);
    return next != END;
  }

  /** Moves to a later bucket, whether or not it has records. */
  public void moveTo(int wanted) {
    int next = peek();
    checkState(next == END || Shuffle.bucketOf(next) >= wanted, "records were left unread");
    bucket = wanted;
  }

  public int number() {
    return bucket;
  }

  /** The current bucket's records of one tag. Read them all before those of a later tag. */
  public Unpacker records(Enum<?> tag) {
    int wanted = Shuffle.key(bucket, tag);
    return new Unpacker(view -> {
      if (peek() != wanted) {
        return false;
      }
      view.view(block.array(), block.offset(), block.length());
      blockUsed = true;
      return true;
    });
  }

  private int peek() {
    if (blockUsed) {
      try {
        key = blocks.next(block);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      blockUsed = false;
    }
    return key;
  }
}
