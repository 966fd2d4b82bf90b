package kith.cluster.tally;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** Scratch space that sums weights by label. Clearing it costs only what was used. */
public final class LabelScores {
  private static final int FIRST_SLOTS = 64;

  private int[] labels = new int[FIRST_SLOTS / 2];
  private long[] scores = new long[labels.length];
  private int[] slotOfEntry = new int[labels.length];

  /** Open addressing; a slot holds an entry's number plus one. */
  private int[] slots = new int[FIRST_SLOTS];

  private int mask = FIRST_SLOTS - 1;
  private int size;

  /** Keeps room for as many labels as it had, since one sum is much like the last. */
  public void clear() {
    emptySlots();
    mask = Math.min(mask, Math.max(FIRST_SLOTS, 8 * Integer.highestOneBit(size)) - 1);
    size = 0;
  }

  private void emptySlots() {
    for (int entry = 0; entry < size; entry++) {
      slots[slotOfEntry[entry]] = 0;
    }
  }

  public void add(int label, long weight) {
    int slot = slotOf(label);
    if (slots[slot] != 0) {
      scores[slots[slot] - 1] += weight;
      return;
    }
    labels[size] = label;
    scores[size] = weight;
    slotOfEntry[size] = slot;
    slots[slot] = ++size;
    if (2 * size > mask) {
      grow();
    }
  }

  private void grow() {
    emptySlots();
    mask = 4 * mask + 3;
    if (mask >= slots.length) {
      slots = new int[mask + 1];
      labels = Arrays.copyOf(labels, slots.length / 2);
      scores = Arrays.copyOf(scores, labels.length);
      slotOfEntry = new int[labels.length];
    }
    for (int entry = 0; entry < size; entry++) {
      slotOfEntry[entry] = slotOf(labels[entry]);
      slots[slotOfEntry[entry]] = entry + 1;
    }
  }

  public long get(int label) {
    int entry = slots[slotOf(label)] - 1;
    return entry < 0 ? 0 : scores[entry];
  }

  private int slotOf(int label) {
    int slot = HashCommon.mix(label) & mask;
    while (slots[slot] != 0 && labels[slots[slot] - 1] != label) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  public int size() {
    return size;
  }

  public int label(int entry) {
    return labels[entry];
  }

  public long score(int entry) {
    return scores[entry];
  }
}
