package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Normalised mutual information of two covers. */
final class MutualInformation {
  private MutualInformation() {}

  /**
   * For two partitions, in which a customer without a community stands alone, the usual measure
   * over the mean of the entropies. Otherwise that of McDaid, Greene and Hurley (2011), over the
   * greater.
   */
  static double normalised(Cover a, Cover b) {
    if (a.overlaps() || b.overlaps()) {
      double entropyA = coverEntropy(a);
      double entropyB = coverEntropy(b);
      return (entropyA - conditional(a, b) + entropyB - conditional(b, a))
          / 2
          / Math.max(entropyA, entropyB);
    }
    double entropies = partitionEntropy(a, a) + partitionEntropy(b, b);
    return entropies == 0 ? 1 : 2 * (entropies - partitionEntropy(a, b)) / entropies;
  }

  private static double term(double count, double all) {
    return count == 0 ? 0 : -count / all * Math.log(count / all);
  }

  /** The joint entropy. */
  private static double partitionEntropy(Cover a, Cover b) {
    Long2IntOpenHashMap cells = new Long2IntOpenHashMap();
    int alone = 0;
    for (int customer = 0; customer < a.customers(); customer++) {
      if (a.ofCustomer().size(customer) == 0 || b.ofCustomer().size(customer) == 0) {
        alone++;
      } else {
        cells.addTo(
            (long) a.ofCustomer().at(a.ofCustomer().start(customer)) << 32
                | b.ofCustomer().at(b.ofCustomer().start(customer)),
            1);
      }
    }
    return alone * term(1, a.customers())
        + cells.values().intStream().mapToDouble(count -> term(count, a.customers())).sum();
  }

  private static double entropy(int size, int all) {
    return term(size, all) + term(all - size, all);
  }

  private static double coverEntropy(Cover cover) {
    return IntStream.range(0, cover.count())
        .mapToDouble(community -> entropy(cover.members().size(community), cover.customers()))
        .sum();
  }

  /** The sum over a's communities of what is left unknown by the best match among b's. */
  private static double conditional(Cover a, Cover b) {
    Int2IntOpenHashMap ofSize = new Int2IntOpenHashMap();
    IntStream.range(0, b.count())
        .forEach(community -> ofSize.addTo(b.members().size(community), 1));
    double sum = 0;
    for (int community = 0; community < a.count(); community++) {
      Int2IntOpenHashMap shared = new Int2IntOpenHashMap();
      for (int member : a.members().copy(community)) {
        Arrays.stream(b.ofCustomer().copy(member)).forEach(other -> shared.addTo(other, 1));
      }
      int size = a.members().size(community);
      double least = entropy(size, a.customers());
      Int2IntOpenHashMap touched = new Int2IntOpenHashMap();
      for (Int2IntMap.Entry entry : shared.int2IntEntrySet()) {
        touched.addTo(b.members().size(entry.getIntKey()), 1);
        least =
            Math.min(
                least,
                given(
                    size, b.members().size(entry.getIntKey()), entry.getIntValue(), a.customers()));
      }
      // All disjoint communities of one size match equally well.
      for (Int2IntMap.Entry entry : ofSize.int2IntEntrySet()) {
        least =
            entry.getIntValue() > touched.get(entry.getIntKey())
                ? Math.min(least, given(size, entry.getIntKey(), 0, a.customers()))
                : least;
      }
      sum += least;
    }
    return sum;
  }

  /** A community that is more like the other's complement than like it tells nothing. */
  private static double given(int size, int otherSize, int shared, int all) {
    double agreeing = term(shared, all) + term(all - size - otherSize + shared, all);
    double differing = term(size - shared, all) + term(otherSize - shared, all);
    return agreeing >= differing
        ? agreeing + differing - entropy(otherSize, all)
        : entropy(size, all);
  }
}
