package kith.core.job;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** A reducer's input: its buckets in rising order, each a stream of records by rising tag. */
public final class Buckets {
  private static final int END = Integer.MAX_VALUE;

  private final Reducer<IntWritable, BytesWritable, ?, ?>.Context context;
  private int bucket = -1;
  private int key = -1;
  private BytesWritable value = new BytesWritable();
  private boolean blockUsed = true;

  Buckets(Reducer<IntWritable, BytesWritable, ?, ?>.Context context) {
    this.context = context;
  }

  /** Moves to the next bucket that has records. */
  public boolean next() throws IOException {
    int next = peek();
    checkState(next == END || next >> Shuffle.TAG_BITS != bucket, "records were left unread");
    bucket = next >> Shuffle.TAG_BITS;
    return next != END;
  }

  public int number() {
    return bucket;
  }

  /** The current bucket's records of one tag. Read them all before asking for a higher tag. */
  public Unpacker records(int tag) {
    int wanted = bucket << Shuffle.TAG_BITS | tag;
    return new Unpacker(
        block -> {
          if (peek() != wanted) {
            return false;
          }
          block.view(value.getBytes(), 0, value.getLength());
          blockUsed = true;
          return true;
        });
  }

  private int peek() throws IOException {
    if (blockUsed) {
      try {
        key = context.nextKeyValue() ? context.getCurrentKey().get() : END;
        value = key == END ? value : context.getCurrentValue();
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
      blockUsed = false;
    }
    return key;
  }
}
