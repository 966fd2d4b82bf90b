package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2DoubleAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.BitSet;
import java.util.function.IntPredicate;
import kith.core.collect.IntLists;

/**
 * For j and k from 1, the pairs of customers that share j communities in one cover and k in
 * another. No pair is listed: those with the same communities are counted together.
 *
 * <p>Each community of the first cover counts the pairs within it, wherever it is handled, so a
 * pair is seen j times.
 */
public final class PairCounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** By j in the high half and k in the low. */
  private final Long2DoubleOpenHashMap sightings = new Long2DoubleOpenHashMap();

  /**
   * Counts the pairs in some communities of {@code a}. The covers have all members of those, with
   * all their communities.
   */
  public void add(Cover a, Cover b, IntPredicate counted) {
    // A kind is the customers who have the same communities in both. A cell is a community of each.
    Object2IntMap<IntList> kinds = new Object2IntOpenHashMap<>();
    Long2IntMap cells = new Long2IntOpenHashMap();
    BitSet countedCells = new BitSet();
    IntArrayList examples = new IntArrayList();
    IntArrayList sizes = new IntArrayList();
    IntLists.Builder cellLists = new IntLists.Builder();
    for (int customer = 0; customer < a.customers(); customer++) {
      IntArrayList own = new IntArrayList(1);
      for (int first : a.ofCustomer().copy(customer)) {
        for (int second : a.equals(b) ? new int[] {first} : b.ofCustomer().copy(customer)) {
          own.add(
              cells.computeIfAbsent((long) first << 32 | second, (long unused) -> cells.size()));
          countedCells.set(own.topInt(), counted.test(first));
        }
      }
      int kind = own.isEmpty() ? -1 : kinds.computeIfAbsent(own, unused -> examples.size());
      if (kind == examples.size()) {
        examples.add(customer);
        sizes.add(1);
        cellLists.addList(own);
      } else if (kind >= 0) {
        sizes.set(kind, sizes.getInt(kind) + 1);
      }
    }
    IntLists cellsOfKind = cellLists.build().filter(countedCells::get);
    IntLists kindsOfCell = cellsOfKind.transpose(cells.size());
    int[] seenBy = new int[examples.size()];
    for (int kind = 0; kind < examples.size(); kind++) {
      for (int cell : cellsOfKind.copy(kind)) {
        for (int i = kindsOfCell.start(cell);
            i < kindsOfCell.end(cell) && kindsOfCell.at(i) <= kind;
            i++) {
          int other = kindsOfCell.at(i);
          if (seenBy[other] != kind + 1) {
            seenBy[other] = kind + 1;
            int u = examples.getInt(kind);
            int v = examples.getInt(other);
            double pairs =
                sizes.getInt(kind)
                    * (other == kind ? (sizes.getInt(kind) - 1) / 2.0 : sizes.getInt(other));
            sightings.addTo(
                (long) inCommon(a, u, v, any -> true) << 32 | inCommon(b, u, v, any -> true),
                pairs * inCommon(a, u, v, counted));
          }
        }
      }
    }
  }

  private static int inCommon(Cover cover, int customer, int other, IntPredicate among) {
    IntLists own = cover.ofCustomer();
    int shared = 0;
    for (int i = own.start(customer); i < own.end(customer); i++) {
      shared += among.test(own.at(i)) && own.contains(other, own.at(i)) ? 1 : 0;
    }
    return shared;
  }

  public void addAll(PairCounts other) {
    other.sightings.forEach(sightings::addTo);
  }

  double total() {
    return sightings.keySet().longStream().mapToDouble(this::pairs).sum();
  }

  /** By j, the pairs for which k is j too. */
  Int2DoubleMap diagonal() {
    Int2DoubleMap same = new Int2DoubleAVLTreeMap();
    sightings
        .keySet()
        .longStream()
        .filter(shared -> shared >> 32 == (int) shared)
        .forEach(shared -> same.put((int) shared, pairs(shared)));
    return same;
  }

  private double pairs(long shared) {
    return sightings.get(shared) / (shared >> 32);
  }
}
