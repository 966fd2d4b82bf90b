package kith.cluster.engine;

import com.google.common.collect.Lists;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * A slice's edges while it loads. They are in chunks, since a list that grew would copy them again
 * and again.
 */
final class EdgeBuffer implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_IN_CHUNK = 1 << 19;

  /** {@code ends} has two numbers for each of its edges. */
  static final class Chunk implements Serializable {
    private static final long serialVersionUID = 1;
    final int[] ends;
    int size;

    /** Only the first, for as long as all are the same. */
    private long[] values = new long[1];

    Chunk(int room) {
      ends = new int[2 * room];
    }

    long value(int edge) {
      return values[values.length == 1 ? 0 : edge];
    }

    private void add(int customer, int other, long value) {
      if (values.length == 1 && size > 0 && value != values[0]) {
        long same = values[0];
        values = new long[ends.length / 2];
        Arrays.fill(values, 0, size, same);
      }
      values[values.length == 1 ? 0 : size] = value;
      ends[2 * size] = customer;
      ends[2 * size++ + 1] = other;
    }
  }

  private Chunk last = new Chunk(64);
  final ArrayList<Chunk> chunks = Lists.newArrayList(last);

  void add(int customer, int other, long value) {
    if (2 * last.size == last.ends.length) {
      last = new Chunk(Math.min(MOST_IN_CHUNK, 4 * last.size));
      chunks.add(last);
    }
    last.add(customer, other, value);
  }

  boolean hasOneValue() {
    return chunks.stream()
        .allMatch(chunk -> chunk.values.length == 1 && chunk.values[0] == last.values[0]);
  }
}
