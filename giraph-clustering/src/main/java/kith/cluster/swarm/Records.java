package kith.cluster.swarm;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import kith.cluster.bsp.Post;

/** Reads the records of a letter, which here hold sets of values as well as ints. */
final class Records {
  private final int[] ints;
  private int position;

  Records(int[] ints) {
    this.ints = ints;
  }

  static void add(IntArrayList records, long[] values) {
    records.add(values.length);
    for (long value : values) {
      Post.add(records, (int) (value >> 32), (int) value);
    }
  }

  boolean hasNext() {
    return position < ints.length;
  }

  int nextInt() {
    return ints[position++];
  }

  long[] nextValues() {
    long[] values = new long[nextInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (long) nextInt() << 32 | Integer.toUnsignedLong(nextInt());
    }
    return values;
  }

  List<long[]> remainingValues() {
    List<long[]> sets = new ArrayList<>();
    while (hasNext()) {
      sets.add(nextValues());
    }
    return sets;
  }
}
