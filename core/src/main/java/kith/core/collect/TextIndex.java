package kith.core.collect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Numbers distinct byte strings from 0. Texts are compared whole, so no two ever merge. */
public final class TextIndex {
  public static final int ABSENT = -1;
  private static final int MOST_SLOTS = 1 << 30;

  private final TextList texts = new TextList();
  private long[] hashes = new long[32];

  /** Open addressing; a slot holds a text's number plus one. */
  private int[] slots = new int[64];

  /** The text's number, which is the former {@link #size()} if the text is new. */
  @CanIgnoreReturnValue
  public int add(Bytes text) {
    long hash = text.hash();
    int slot = slotOf(text, hash);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    int index = texts.add(text);
    hashes = LongArrays.grow(hashes, index + 1);
    hashes[index] = hash;
    slots[slot] = index + 1;
    if (index > slots.length / 2) {
      grow();
    }
    return index;
  }

  /** The text's number, or {@link #ABSENT}. */
  public int find(Bytes text) {
    return slots[slotOf(text, text.hash())] - 1;
  }

  private int slotOf(Bytes text, long hash) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    for (int index; (index = slots[slot] - 1) != ABSENT; slot = (slot + 1) & mask) {
      if (hashes[index] == hash && texts.matches(index, text)) {
        break;
      }
    }
    return slot;
  }

  private void grow() {
    // The texts pass their own limit before the largest table is full.
    if (slots.length == MOST_SLOTS) {
      return;
    }
    slots = new int[(int) Math.min(MOST_SLOTS, slots.length * 4L)];
    int mask = slots.length - 1;
    for (int index = 0; index < size(); index++) {
      int slot = (int) hashes[index] & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = index + 1;
    }
  }

  @CanIgnoreReturnValue
  public Bytes get(int index, Bytes view) {
    return texts.get(index, view);
  }

  public long hash(int index) {
    return hashes[index];
  }

  /** The texts' numbers by unsigned hash, then text: the order in which a shuffle deals them. */
  public int[] inHashOrder() {
    // Hashes spread evenly over their range, so dealing them into as many cells nearly sorts them.
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int index = 0; index < size(); index++) {
      least = Math.min(least, hashes[index] >>> 1);
      most = Math.max(most, hashes[index] >>> 1);
    }
    int shift =
        Math.max(0, Long.numberOfLeadingZeros(size()) - Long.numberOfLeadingZeros(most - least));
    int[] cells = new int[size()];
    for (int index = 0; index < cells.length; index++) {
      cells[index] = (int) (((hashes[index] >>> 1) - least) >>> shift);
    }
    int[] order = IntLists.positions(2 * size(), IntArrayList.wrap(cells)).values();
    for (int i = 1; i < order.length; i++) {
      int index = order[i];
      int place = i;
      for (; place > 0 && precedes(index, order[place - 1]); place--) {
        order[place] = order[place - 1];
      }
      order[place] = index;
    }
    return order;
  }

  private boolean precedes(int a, int b) {
    return hashes[a] == hashes[b]
        ? texts.compare(a, b) < 0
        : Long.compareUnsigned(hashes[a], hashes[b]) < 0;
  }

  public int size() {
    return texts.size();
  }

  public void clear() {
    texts.clear();
    Arrays.fill(slots, 0);
  }
}
