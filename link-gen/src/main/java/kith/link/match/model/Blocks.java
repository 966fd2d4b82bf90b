package kith.link.match.model;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Records grouped by their keys, and the pairs that this makes. */
public final class Blocks {
  /**
   * A record meets at most so many of those that follow it in a block. A block of up to one more
   * gives all its pairs, and a larger one costs no more for each record.
   */
  public static final int WINDOW = 20;

  private long[] keys = new long[64];
  private int[] records = new int[64];
  private int size;

  // For each entry: the one before it with its key, or -1; and, on a key's first, its latest.
  private int[] earlier = new int[0];
  private int[] latest = new int[0];

  /** Open addressing; a slot holds the first entry of a key, plus one. */
  private int[] slots = new int[0];

  private final IntArrayList shared = new IntArrayList();
  private final IntArrayList members = new IntArrayList();

  /** Takes a block's records, each once and in rising order. The list is reused. */
  public interface Visitor<E extends Exception> {
    void visit(IntArrayList block) throws E;
  }

  /** Takes a pair of records, the lower number first. */
  public interface PairVisitor<E extends Exception> {
    void visit(int a, int b) throws E;
  }

  public void add(long key, int record) {
    if (size == keys.length) {
      keys = LongArrays.grow(keys, size + 1);
      records = IntArrays.ensureCapacity(records, keys.length);
    }
    keys[size] = key;
    records[size++] = record;
  }

  public void clear() {
    size = 0;
  }

  /** Visits the blocks that have more than one entry. */
  public <E extends Exception> void forEach(Visitor<E> visitor) throws E {
    group();
    for (int i = 0; i < shared.size(); i++) {
      members.clear();
      for (int entry = latest[shared.getInt(i)]; entry >= 0; entry = earlier[entry]) {
        members.add(records[entry]);
      }
      int[] block = members.elements();
      Arrays.sort(block, 0, members.size());
      int distinct = 1;
      for (int j = 1; j < members.size(); j++) {
        block[distinct] = block[j];
        distinct += block[j] == block[distinct - 1] ? 0 : 1;
      }
      members.size(distinct);
      visitor.visit(members);
    }
  }

  private void group() {
    int mask = HashCommon.nextPowerOfTwo(2 * size + 2) - 1;
    slots = IntArrays.ensureCapacity(slots, mask + 1, 0);
    earlier = IntArrays.grow(earlier, size, 0);
    latest = IntArrays.grow(latest, size, 0);
    Arrays.fill(slots, 0, mask + 1, 0);
    shared.clear();
    for (int entry = 0; entry < size; entry++) {
      int slot = (int) keys[entry] & mask;
      while (slots[slot] != 0 && keys[slots[slot] - 1] != keys[entry]) {
        slot = (slot + 1) & mask;
      }
      int first = slots[slot] - 1;
      if (first < 0) {
        slots[slot] = entry + 1;
        earlier[entry] = -1;
        latest[entry] = entry;
      } else {
        if (latest[first] == first) {
          shared.add(first);
        }
        earlier[entry] = latest[first];
        latest[first] = entry;
      }
    }
  }

  public static boolean isCrowded(IntArrayList block) {
    return block.size() > WINDOW + 1;
  }

  public static <E extends Exception> void pairs(IntArrayList block, PairVisitor<E> visitor)
      throws E {
    int[] all = block.elements();
    for (int i = 0; i < block.size(); i++) {
      for (int j = i + 1; j < block.size() && j - i <= WINDOW; j++) {
        visitor.visit(all[i], all[j]);
      }
    }
  }
}
