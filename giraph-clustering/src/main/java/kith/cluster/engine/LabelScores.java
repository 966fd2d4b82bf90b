package kith.cluster.engine;

import it.unimi.dsi.fastutil.HashCommon;

/** Scratch space that sums weights by label. Clearing it costs only what was used. */
public final class LabelScores {
  private int[] labels = new int[16];
  private long[] scores = new long[16];

  /** Open addressing; a slot holds an entry's number plus one. */
  private int[] slots = new int[32];

  private int[] slotOfEntry = new int[16];
  private int mask;
  private int size;

  /** Empties it, and makes room for this many labels. */
  public void clear(int room) {
    for (int entry = 0; entry < size; entry++) {
      slots[slotOfEntry[entry]] = 0;
    }
    size = 0;
    mask = Integer.highestOneBit(room | 1) * 4 - 1;
    if (room > labels.length || mask >= slots.length) {
      labels = new int[mask / 2 + 1];
      scores = new long[labels.length];
      slotOfEntry = new int[labels.length];
      slots = new int[mask + 1];
    }
  }

  public void add(int label, long weight) {
    int slot = slotOf(label);
    if (slots[slot] == 0) {
      labels[size] = label;
      scores[size] = weight;
      slotOfEntry[size] = slot;
      slots[slot] = ++size;
    } else {
      scores[slots[slot] - 1] += weight;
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
