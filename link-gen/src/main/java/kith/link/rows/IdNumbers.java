package kith.link.rows;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;

/**
 * Numbers distinct ids from 0, in a table that is far too large for the cache. Most ids in a list
 * of pairs are <em>short</em>: they fit in a long, and take one look into memory in place of four.
 */
final class IdNumbers {
  /** In place of an id that is not short. */
  static final long NOT_SHORT = 0;

  /** Open addressing: a short id, and then its number. */
  private long[] slots = new long[1 << 10];

  private int shortCount;
  private final TextIndex others = new TextIndex();
  private final IntArrayList ofOthers = new IntArrayList();

  @SuppressWarnings({
    "UnusedVariable",
    "FieldCanBeLocal"
  }) // It keeps the compiler from dropping the reads of prefetch.
  private long fetched;

  /**
   * The id's bytes behind a 1. One with a point or a plus is never short, since it may be a number
   * that was misspelt.
   */
  static long shorten(Bytes id) {
    long packed = 1;
    byte[] bytes = id.array();
    for (int i = id.offset(), end = i + id.length(); i < end; i++) {
      if (bytes[i] == '.' || bytes[i] == '+' || id.length() >= Long.BYTES) {
        return NOT_SHORT;
      }
      packed = packed << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return packed;
  }

  static Bytes restore(long id) {
    int length = (Long.SIZE - 1 - Long.numberOfLeadingZeros(id)) / Byte.SIZE;
    return new Bytes().view(Longs.toByteArray(id), Long.BYTES - length, length);
  }

  /**
   * Pulls the slots of some short ids into the cache at once, where each {@link #add} would wait
   * for its own.
   */
  void prefetch(long[] ids, int count) {
    long[] all = slots;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += all[home(ids[i], all.length)];
    }
    fetched = sum;
  }

  private static int home(long id, int length) {
    return (int) HashCommon.murmurHash3(id) & (length - 2);
  }

  /** The id's number, which is the former {@link #size()} if the id is new. */
  int add(long id) {
    int slot = slotOf(id, slots);
    if (slots[slot] == id) {
      return (int) slots[slot + 1];
    }
    slots[slot] = id;
    slots[slot + 1] = size();
    if (++shortCount > slots.length / 4) {
      grow();
    }
    return size() - 1;
  }

  /** The same for an id that is not short. */
  int add(Bytes id) {
    int index = others.add(id);
    if (index == ofOthers.size()) {
      ofOthers.add(size());
    }
    return ofOthers.getInt(index);
  }

  private static int slotOf(long id, long[] slots) {
    int slot = home(id, slots.length);
    while (slots[slot] != id && slots[slot] != NOT_SHORT) {
      slot = (slot + 2) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from] != NOT_SHORT) {
        int slot = slotOf(old[from], slots);
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  int size() {
    return shortCount + ofOthers.size();
  }

  void clear() {
    Arrays.fill(slots, NOT_SHORT);
    shortCount = 0;
    others.clear();
    ofOthers.clear();
  }
}
