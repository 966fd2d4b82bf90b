package kith.link.edges;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;

/** Numbers the distinct sets of big keys, and counts the customers who hold each. */
public final class KeySets {
  /** Under this name each part leaves its sets, {@link #pack}ed. */
  public static final String NOTE = "key-sets";

  private final TextIndex numbers = new TextIndex();
  private final IntLists.Builder sets = new IntLists.Builder();
  private final IntArrayList sizes = new IntArrayList();
  private final Packer text = new Packer();
  private final Bytes view = new Bytes();

  /** The sets in a form that travels. */
  public record Packed(IntLists keys, IntArrayList sizes) implements Serializable {
    /** The sets' numbers in the dictionary order of their keys. */
    int[] sorted(int keyCount) {
      IntArrayList firstKeys =
          IntArrayList.toList(
              IntStream.range(0, keys.count()).map(set -> keys.at(keys.start(set))));
      IntLists byFirstKey = IntLists.positions(keyCount, firstKeys);
      int[] order = byFirstKey.values();
      int[] all = keys.values();
      for (int key = 0; key < keyCount; key++) {
        IntArrays.quickSort(
            order,
            byFirstKey.start(key),
            byFirstKey.end(key),
            (a, b) ->
                Arrays.compare(all, keys.start(a), keys.end(a), all, keys.start(b), keys.end(b)));
      }
      return order;
    }
  }

  /** Adds holders of a sorted set that is not empty, and returns its number. */
  public int add(IntList keys, int holders) {
    text.clear();
    for (int i = 0; i < keys.size(); i++) {
      text.putInt(keys.getInt(i));
    }
    int number = numbers.add(text.packed(view));
    if (number == sizes.size()) {
      sets.addList(keys);
      sizes.add(0);
    }
    sizes.set(number, sizes.getInt(number) + holders);
    return number;
  }

  public Packed pack() {
    return new Packed(sets.build(), sizes);
  }
}
