package kith.link.edges;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.collect.IntLists;

/** Numbers the distinct sets of big keys, and counts the customers who hold each. */
public final class KeySets {
  /** Under this name each part leaves its sets, {@link #pack}ed. */
  public static final String NOTE = "key-sets";

  private final Object2IntMap<IntList> numbers = new Object2IntOpenHashMap<>();
  private final List<IntList> sets = new ArrayList<>();
  private final IntArrayList sizes = new IntArrayList();

  /** The sets in a form that travels. */
  public record Packed(IntLists keys, IntArrayList sizes) implements Serializable {}

  /** Adds holders of a sorted set, and returns its number. */
  public int add(IntList keys, int holders) {
    int number = numbers.getOrDefault(keys, sets.size());
    if (number == sets.size()) {
      sets.add(new IntArrayList(keys));
      numbers.put(sets.get(number), number);
      sizes.add(0);
    }
    sizes.set(number, sizes.getInt(number) + holders);
    return number;
  }

  /** The sets' numbers in the dictionary order of their keys. */
  int[] sorted() {
    int[] order = IntStream.range(0, sets.size()).toArray();
    IntArrays.quickSort(order, (a, b) -> sets.get(a).compareTo(sets.get(b)));
    return order;
  }

  public Packed pack(int[] order) {
    IntLists.Builder keys = new IntLists.Builder();
    IntArrayList holders = new IntArrayList();
    for (int number : order) {
      keys.addList(sets.get(number));
      holders.add(sizes.getInt(number));
    }
    return new Packed(keys.build(), holders);
  }

  public Packed pack() {
    return pack(IntStream.range(0, sets.size()).toArray());
  }
}
