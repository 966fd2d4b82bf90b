package kith.core.collect;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Immutable lists of ints in two flat arrays (compressed sparse rows). List {@code i} holds {@code
 * at(j)} for {@code start(i) <= j < end(i)}.
 */
public final class IntLists implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] starts;
  private final int[] values;

  private IntLists(int[] starts, int[] values) {
    this.starts = starts;
    this.values = values;
  }

  /** Takes over both arrays. That of the values may have room to spare. */
  public static IntLists wrap(int[] starts, int[] values) {
    return new IntLists(starts, values);
  }

  /** Puts {@code values[i]} in list {@code lists[i]}, keeping their order. */
  public static IntLists of(int count, IntList lists, IntList values) {
    int[] all = elementsOf(values);
    IntLists sorted = positions(count, lists);
    for (int i = 0; i < sorted.values.length; i++) {
      sorted.values[i] = all[sorted.values[i]];
    }
    return sorted;
  }

  /** Puts each position {@code i} in list {@code lists[i]}: a counting sort. */
  public static IntLists positions(int count, IntList lists) {
    int[] listOf = elementsOf(lists);
    int[] starts = new int[count + 1];
    int[] values = new int[lists.size()];
    for (int i = 0; i < values.length; i++) {
      starts[listOf[i]]++;
    }
    for (int list = 0; list < count; list++) {
      starts[list + 1] += starts[list];
    }
    for (int i = values.length - 1; i >= 0; i--) {
      values[--starts[listOf[i]]] = i;
    }
    return new IntLists(starts, values);
  }

  private static int[] elementsOf(IntList list) {
    return list instanceof IntArrayList plain ? plain.elements() : list.toIntArray();
  }

  /** For each value below {@code valueCount}, the lists that hold it, in rising order. */
  public IntLists transpose(int valueCount) {
    int[] owners = new int[total()];
    for (int list = 0; list < count(); list++) {
      Arrays.fill(owners, start(list), end(list), list);
    }
    return of(valueCount, IntArrayList.wrap(values, total()), IntArrayList.wrap(owners));
  }

  /** The same lists with each value replaced. */
  public IntLists map(IntUnaryOperator replacement) {
    int[] replaced = new int[total()];
    for (int position = 0; position < replaced.length; position++) {
      replaced[position] = replacement.applyAsInt(values[position]);
    }
    return new IntLists(starts, replaced);
  }

  /** The first lists, with each value replaced by the table's entry for it. */
  public IntLists lookUp(int lists, int[] table) {
    int[] replaced = new int[starts[lists]];
    for (int position = 0; position < replaced.length; position++) {
      replaced[position] = table[values[position]];
    }
    return new IntLists(Arrays.copyOf(starts, lists + 1), replaced);
  }

  /**
   * Puts the table's entry for each value of one list at the start of {@code into}. In a loop of
   * their own these reads wait for memory together, and not one after another.
   */
  public void gather(int list, int[] table, int[] into) {
    int[] all = values;
    int start = starts[list];
    for (int i = 0, count = starts[list + 1] - start; i < count; i++) {
      into[i] = table[all[start + i]];
    }
  }

  /** The same lists with only the values that pass. */
  public IntLists filter(java.util.function.IntPredicate test) {
    Builder lists = new Builder();
    for (int list = 0; list < count(); list++) {
      for (int position = start(list); position < end(list); position++) {
        if (test.test(values[position])) {
          lists.add(values[position]);
        }
      }
      lists.endList();
    }
    return lists.build();
  }

  /** The same lists, each in rising order of a key. */
  public IntLists sortedBy(IntToLongFunction key) {
    int[] sorted = Arrays.copyOf(values, total());
    long[] keys = new long[sorted.length];
    Arrays.setAll(keys, position -> key.applyAsLong(sorted[position]));
    IntComparator order = (a, b) -> Long.compare(keys[a], keys[b]);
    it.unimi.dsi.fastutil.Swapper swap =
        (a, b) -> {
          LongArrays.swap(keys, a, b);
          IntArrays.swap(sorted, a, b);
        };
    for (int list = 0; list < count(); list++) {
      int end = end(list);
      int rising = start(list) + 1;
      while (rising < end && keys[rising - 1] <= keys[rising]) {
        rising++;
      }
      if (rising < end) {
        it.unimi.dsi.fastutil.Arrays.quickSort(start(list), end, order, swap);
      }
    }
    return new IntLists(starts, sorted);
  }

  /** Only these lists, in this order. */
  public IntLists select(IntList chosen) {
    Builder lists = new Builder();
    for (int i = 0; i < chosen.size(); i++) {
      lists.values.addElements(
          lists.values.size(), values, start(chosen.getInt(i)), size(chosen.getInt(i)));
      lists.endList();
    }
    return lists.build();
  }

  /** All values, for hot loops. Do not change them. */
  public int[] values() {
    return values;
  }

  public int count() {
    return starts.length - 1;
  }

  /** The number of values in all lists together. */
  public int total() {
    return starts[count()];
  }

  public int start(int list) {
    return starts[list];
  }

  public int end(int list) {
    return starts[list + 1];
  }

  public int size(int list) {
    return end(list) - start(list);
  }

  public int at(int position) {
    return values[position];
  }

  public int[] copy(int list) {
    return Arrays.copyOfRange(values, start(list), end(list));
  }

  /** The same lists, sorted and with each value once. */
  public IntLists sortedDistinct() {
    Builder lists = new Builder();
    IntArrayList distinct = new IntArrayList();
    for (int list = 0; list < count(); list++) {
      sortedDistinct(list, distinct);
      lists.addList(distinct);
    }
    return lists.build();
  }

  /** Replaces the contents of {@code into} with one list's values, sorted and each once. */
  public void sortedDistinct(int list, IntArrayList into) {
    into.size(size(list));
    int[] copy = into.elements();
    System.arraycopy(values, start(list), copy, 0, into.size());
    IntArrays.unstableSort(copy, 0, into.size());
    int distinct = 0;
    for (int i = 0; i < into.size(); i++) {
      if (i == 0 || copy[i] != copy[distinct - 1]) {
        copy[distinct++] = copy[i];
      }
    }
    into.size(distinct);
  }

  /** Whether a list, which must be sorted, holds the value. */
  public boolean contains(int list, int value) {
    return Arrays.binarySearch(values, start(list), end(list), value) >= 0;
  }

  /**
   * Visits the values that two sorted lists both hold, in rising order. The cost follows the
   * shorter.
   */
  public void forEachShared(int list, int other, IntConsumer visitor) {
    int shorter = size(list) <= size(other) ? list : other;
    for (int i = start(shorter); i < end(shorter); i++) {
      if (contains(list + other - shorter, values[i])) {
        visitor.accept(values[i]);
      }
    }
  }

  /** The least value that two sorted lists both hold, or -1. */
  public int firstShared(int list, int other) {
    for (int i = start(list); i < end(list); i++) {
      if (contains(other, values[i])) {
        return values[i];
      }
    }
    return -1;
  }

  /** Builds the lists one after another. */
  public static final class Builder {
    private final IntArrayList starts = IntArrayList.of(0);
    private final IntArrayList values = new IntArrayList();

    public void add(int value) {
      values.add(value);
    }

    public void endList() {
      starts.add(values.size());
    }

    public void addList(IntList list) {
      values.addAll(list);
      endList();
    }

    public IntLists build() {
      return new IntLists(starts.toIntArray(), values.toIntArray());
    }
  }
}
