package kith.link.keys;

import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;

/**
 * A stretch of a link's listed pairs, in which a mapper has numbered the ids. A list names each id
 * many times. So only its first mention goes to meet the customers, and the rows go past that job
 * as two numbers each.
 */
public final class PairBatch {
  private static final int PIECE_BITS = 28;
  private static final int TURN_BITS = 28;
  private static final int RECORD_BYTES = 1 << 15;

  private final Shuffle out;
  private final Packer rows = new Packer();
  private long name;

  /** The first batch of a piece of a link's table. {@code out} is a spool for {@link KeysJob}. */
  public PairBatch(int link, int piece, Shuffle out) {
    this.name = ((long) link << PIECE_BITS | piece) << TURN_BITS;
    this.out = out;
  }

  /** No other batch has the same. */
  public long name() {
    return name;
  }

  static int linkOf(long name) {
    return (int) (name >>> (PIECE_BITS + TURN_BITS));
  }

  /** Batches are few and large, so they take the reducers in turn. */
  static int bucketOf(long name, Layout layout) {
    int turn = (int) (name + (name >>> TURN_BITS) + linkOf(name)) & ((1 << TURN_BITS) - 1);
    return turn % layout.reducers() * layout.bucketsPerReducer()
        + layout.ofNumber(name) % layout.bucketsPerReducer();
  }

  public void add(int source, int target, double weight) throws IOException {
    KeysInput.Pair.write(rows, source, target, weight);
    if (rows.size() >= RECORD_BYTES) {
      flush();
    }
  }

  /** Ends this batch, and becomes the next. */
  public void end() throws IOException {
    flush();
    name++;
  }

  private void flush() throws IOException {
    if (rows.size() > 0) {
      KeysInput.Pairs.send(out, name, rows.packed(new Bytes()));
      rows.clear();
    }
  }
}
