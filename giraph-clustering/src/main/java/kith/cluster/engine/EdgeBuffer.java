package kith.cluster.engine;

import com.google.common.collect.Lists;
import java.io.Serializable;
import java.util.ArrayList;

/**
 * A slice's edges while it loads. They are in chunks, since a list that grew would copy them again
 * and again.
 */
final class EdgeBuffer implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_IN_CHUNK = 1 << 19;

  /** {@code ends} has two numbers for each of the first {@code size} values. */
  static final class Chunk implements Serializable {
    private static final long serialVersionUID = 1;
    final int[] ends;
    final long[] values;
    int size;

    Chunk(int room) {
      ends = new int[2 * room];
      values = new long[room];
    }
  }

  private Chunk last = new Chunk(64);
  final ArrayList<Chunk> chunks = Lists.newArrayList(last);

  void add(int customer, int other, long value) {
    if (last.size == last.values.length) {
      last = new Chunk(Math.min(MOST_IN_CHUNK, 4 * last.size));
      chunks.add(last);
    }
    last.ends[2 * last.size] = customer;
    last.ends[2 * last.size + 1] = other;
    last.values[last.size++] = value;
  }
}
