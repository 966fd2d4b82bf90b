package kith.profile.quality;

import it.unimi.dsi.fastutil.doubles.DoubleCollection;
import it.unimi.dsi.fastutil.ints.Int2DoubleAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import kith.core.collect.IntLists;

/**
 * How two covers of the same customers agree. All is exact, and no pair of customers is listed:
 * those with the same communities are counted together.
 *
 * @param customers how many were compared; with fewer than two, every measure is NaN
 * @param omega the Omega index (Collins and Dent, 1988); for two partitions, the adjusted Rand
 *     index
 * @param precision the share of the pairs found together that are together in the truth
 */
public record Agreement(
    int customers, double omega, double nmi, double precision, double recall, double f1)
    implements Serializable {
  public static Agreement of(Cover found, Cover truth) {
    if (found.customers() < 2) {
      return new Agreement(
          found.customers(), Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
    double pairs = found.customers() * (found.customers() - 1.0) / 2;
    // Against itself, a cover's pairs all lie on the diagonal.
    Int2DoubleMap inFound = diagonal(sharedCounts(found, found));
    Int2DoubleMap inTruth = diagonal(sharedCounts(truth, truth));
    Long2DoubleMap joint = sharedCounts(found, truth);
    double together = sum(inFound.values());
    double truly = sum(inTruth.values());
    double both = sum(joint.values());

    double observed = (pairs - together - truly + both + sum(diagonal(joint).values())) / pairs;
    double expected = (1 - together / pairs) * (1 - truly / pairs);
    for (Int2DoubleMap.Entry entry : inFound.int2DoubleEntrySet()) {
      expected += entry.getDoubleValue() / pairs * inTruth.get(entry.getIntKey()) / pairs;
    }
    double omega = expected == 1 ? 1 : (observed - expected) / (1 - expected);
    return new Agreement(
        found.customers(),
        omega,
        MutualInformation.normalised(found, truth),
        both / together,
        both / truly,
        2 * both / (together + truly));
  }

  private static double sum(DoubleCollection values) {
    return values.doubleStream().sum();
  }

  private static Int2DoubleMap diagonal(Long2DoubleMap joint) {
    Int2DoubleMap same = new Int2DoubleAVLTreeMap();
    joint.long2DoubleEntrySet().stream()
        .filter(entry -> entry.getLongKey() >> 32 == (int) entry.getLongKey())
        .forEach(entry -> same.put((int) entry.getLongKey(), entry.getDoubleValue()));
    return same;
  }

  /** For j and k from 1, the pairs that share j communities in one cover and k in the other. */
  private static Long2DoubleMap sharedCounts(Cover a, Cover b) {
    // A kind is the customers who have the same communities in both. A cell is a community of each.
    Object2IntMap<IntList> kinds = new Object2IntOpenHashMap<>();
    Long2IntMap cells = new Long2IntOpenHashMap();
    IntArrayList examples = new IntArrayList();
    IntArrayList sizes = new IntArrayList();
    IntLists.Builder cellLists = new IntLists.Builder();
    for (int customer = 0; customer < a.customers(); customer++) {
      IntArrayList own = new IntArrayList();
      for (int first : a.ofCustomer().copy(customer)) {
        for (int second : a.equals(b) ? new int[] {first} : b.ofCustomer().copy(customer)) {
          own.add(
              cells.computeIfAbsent((long) first << 32 | second, (long unused) -> cells.size()));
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
    IntLists cellsOfKind = cellLists.build();
    IntLists kindsOfCell = cellsOfKind.transpose(cells.size());
    Long2DoubleOpenHashMap counts = new Long2DoubleOpenHashMap();
    int[] seenBy = new int[examples.size()];
    for (int kind = 0; kind < examples.size(); kind++) {
      for (int cell : cellsOfKind.copy(kind)) {
        for (int i = kindsOfCell.start(cell);
            i < kindsOfCell.end(cell) && kindsOfCell.at(i) <= kind;
            i++) {
          int other = kindsOfCell.at(i);
          if (seenBy[other] != kind + 1) {
            seenBy[other] = kind + 1;
            long shared =
                (long) inCommon(a, examples.getInt(kind), examples.getInt(other)) << 32
                    | inCommon(b, examples.getInt(kind), examples.getInt(other));
            counts.addTo(
                shared,
                sizes.getInt(kind)
                    * (other == kind ? (sizes.getInt(kind) - 1) / 2.0 : sizes.getInt(other)));
          }
        }
      }
    }
    return counts;
  }

  private static int inCommon(Cover cover, int customer, int other) {
    IntLists own = cover.ofCustomer();
    int shared = 0;
    for (int i = own.start(customer); i < own.end(customer); i++) {
      shared += own.contains(other, own.at(i)) ? 1 : 0;
    }
    return shared;
  }
}
