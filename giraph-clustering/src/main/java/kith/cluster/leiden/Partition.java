package kith.cluster.leiden;

import com.google.common.primitives.Ints;
import java.io.Serializable;
import java.util.BitSet;

/**
 * The communities of one level's nodes.
 *
 * @param labels below twice the number of nodes. The upper half is for nodes that leave to be
 *     alone.
 * @param awake the nodes that may move. After an earlier run those are the ones whose links have
 *     changed, and whoever their moves reach.
 * @param gain what the moves that led here have gained, in weight over unordered pairs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Partition(int[] labels, BitSet awake, double gain) implements Serializable {
  /** Renames the labels to 0, 1, ... in the order of their first nodes. */
  static int[] numbered(int[] labels, int bound) {
    int[] numbers = new int[bound];
    int[] renamed = new int[labels.length];
    for (int node = 0, count = 0; node < labels.length; node++) {
      if (numbers[labels[node]] == 0) {
        numbers[labels[node]] = ++count;
      }
      renamed[node] = numbers[labels[node]] - 1;
    }
    return renamed;
  }

  /** Of labels that are {@link #numbered}. */
  static int count(int[] labels) {
    return labels.length == 0 ? 0 : Ints.max(labels) + 1;
  }
}
