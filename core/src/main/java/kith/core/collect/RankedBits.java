package kith.core.collect;

import java.io.Serializable;
import java.util.BitSet;

/**
 * A set of numbers that tells each one's place among them, in a bit and a half for each number
 * there could be.
 */
public final class RankedBits implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[] words;

  /** For each word, the members in those before it. */
  private final int[] before;

  public RankedBits(BitSet members) {
    words = members.toLongArray();
    before = new int[words.length];
    for (int word = 1; word < words.length; word++) {
      before[word] = before[word - 1] + Long.bitCount(words[word - 1]);
    }
  }

  /** From 0, or -1 for a number that is not in the set. */
  public int placeOf(int number) {
    int word = number >>> 6;
    return word < words.length && (words[word] >>> number & 1) == 1
        ? before[word] + Long.bitCount(words[word] & ((1L << number) - 1))
        : -1;
  }
}
