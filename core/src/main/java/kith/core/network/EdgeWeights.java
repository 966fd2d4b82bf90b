package kith.core.network;

import java.util.Arrays;

/**
 * The rule that makes an edge's weight from the keys that its two customers share. Within a link
 * only the best key counts, and links are independent evidence: p = 1 - prod(1 - p_link).
 *
 * <p>An instance is scratch space for several edges at once, each in a numbered slot. A slot must
 * get its keys by rising link, and the best key of each link first.
 */
public final class EdgeWeights {
  /**
   * For each slot, {@link #cleared} plus its place among the used ones, or less if it is empty. So
   * clearing touches nothing.
   */
  private final int[] marks;

  private int cleared = 1;

  // By place.
  private final int[] used;
  private final double[] weights;
  private final int[] lastLinks;

  private int usedCount;
  private final int[] oneSlot = new int[1];

  public EdgeWeights(int slots) {
    marks = new int[slots];
    used = new int[slots];
    weights = new double[slots];
    lastLinks = new int[slots];
  }

  /** Gives one key to the slots from {@code slots[from]} up to {@code slots[to]}. */
  public void addKey(int[] slots, int from, int to, int link, double probability) {
    int[] markOf = marks;
    int base = cleared;
    int count = usedCount;
    for (int i = from; i < to; i++) {
      int slot = slots[i];
      int place = markOf[slot] - base;
      if (place < 0) {
        markOf[slot] = base + count;
        used[count] = slot;
        weights[count] = probability;
        lastLinks[count++] = link;
      } else if (lastLinks[place] != link) {
        lastLinks[place] = link;
        weights[place] = withLink(weights[place], probability);
      }
    }
    usedCount = count;
  }

  public void addKey(int slot, int link, double probability) {
    oneSlot[0] = slot;
    addKey(oneSlot, 0, 1, link, probability);
  }

  /** A weight with a further link's best key, in a form that does not lose a tiny probability. */
  static double withLink(double weight, double probability) {
    return weight + probability * (1 - weight);
  }

  /** The weight of a slot so far; 0 if it has no key. */
  public double get(int slot) {
    return marks[slot] < cleared ? 0 : weights[marks[slot] - cleared];
  }

  /** How many slots have a key. */
  public int usedCount() {
    return usedCount;
  }

  /** The slots in the order in which they got their first key. Do not change them. */
  public int[] used() {
    return used;
  }

  /** The used slots from the i-th up to this one have the same weight. */
  int endOfRun(int i) {
    double[] all = weights;
    double weight = all[i];
    int end = i + 1;
    for (int count = usedCount; end < count && all[end] == weight; ) {
      end++;
    }
    return end;
  }

  public void clear() {
    cleared += usedCount;
    usedCount = 0;
    if (cleared > Integer.MAX_VALUE - marks.length) {
      Arrays.fill(marks, 0);
      cleared = 1;
    }
  }
}
