package kith.cluster.tally;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import kith.core.collect.EdgeValues;

/** Scratch space that sums weights by label. Clearing it costs only what was used. */
public final class LabelScores {
  private static final int FIRST_SLOTS = 256;

  // By an entry's number plus one. One more place is kept ready for the next new label.
  private int[] labels = new int[FIRST_SLOTS / 4 + 2];
  private long[] scores = new long[labels.length];
  private int[] slotOfEntry = new int[labels.length];

  /** Open addressing, at most a quarter full; a slot holds an entry's number plus one. */
  private int[] slots = new int[FIRST_SLOTS];

  private int mask = FIRST_SLOTS - 1;
  private int size;

  /** Keeps room for as many labels as it had, since one sum is much like the last. */
  public void clear() {
    emptySlots();
    mask = Math.min(mask, Math.max(FIRST_SLOTS, 16 * Integer.highestOneBit(size)) - 1);
    size = 0;
  }

  private void emptySlots() {
    for (int entry = 1; entry <= size; entry++) {
      slots[slotOfEntry[entry]] = 0;
    }
  }

  /** No processor can guess whether a label is new, so this does not branch on that. */
  public void add(int label, long weight) {
    int[] table = slots;
    int[] held = labels;
    int spare = size + 1;
    held[spare] = label;
    for (int slot = HashCommon.mix(label) & mask; ; slot = (slot + 1) & mask) {
      int isNew = (table[slot] - 1) >> 31;
      int entry = table[slot] | (spare & isNew);
      if (held[entry] == label) {
        table[slot] = entry;
        slotOfEntry[entry] = slot;
        scores[entry] = (scores[entry] & ~isNew) + weight;
        size -= isNew;
        break;
      }
    }
    if (4 * size > mask) {
      grow();
    }
  }

  /**
   * Adds the first labels, at the weights from {@code start} on without their last {@code shift}
   * bits.
   */
  public void addAll(int[] some, int count, EdgeValues weights, int start, int shift) {
    for (int i = 0; i < count; i++) {
      add(some[i], weights.at(start + i) >> shift);
    }
  }

  private void grow() {
    emptySlots();
    mask = 4 * mask + 3;
    if (mask >= slots.length) {
      slots = new int[mask + 1];
      labels = Arrays.copyOf(labels, slots.length / 4 + 2);
      scores = Arrays.copyOf(scores, labels.length);
      slotOfEntry = new int[labels.length];
    }
    for (int entry = 1; entry <= size; entry++) {
      slotOfEntry[entry] = slotOf(labels[entry]);
      slots[slotOfEntry[entry]] = entry;
    }
  }

  public long get(int label) {
    return scores[slots[slotOf(label)]];
  }

  private int slotOf(int label) {
    int slot = HashCommon.mix(label) & mask;
    while (slots[slot] != 0 && labels[slots[slot]] != label) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  public int size() {
    return size;
  }

  public int label(int entry) {
    return labels[entry + 1];
  }

  public long score(int entry) {
    return scores[entry + 1];
  }
}
