package kith.tools.draft;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.ToLongFunction;

/**
 * How the customers share one key, in a whole table.
 *
 * @param byHolders how many of its values have each number of holders; of a sample of the values
 * @param sampled the part of the values in that sample
 */
record Sharing(ImmutableSortedMap<Integer, Long> byHolders, double sampled) {
  /** The number of distinct values. */
  long values() {
    return Math.round(byHolders.values().stream().mapToLong(count -> count).sum() / sampled);
  }

  /** The part of all holdings that are of a shared value. */
  double sharedPart() {
    return (double) holdings(byHolders.tailMap(2)) / Math.max(1, holdings(byHolders));
  }

  /** The holders of the value that the median holder has. */
  int typicalHolders() {
    return quantile(byHolders, 0.5, true);
  }

  /** The most holders that nine in ten shared values have. */
  int usualHoldersIfShared() {
    return Math.max(2, quantile(byHolders.tailMap(2), 0.9, false));
  }

  private static long holdings(Map<Integer, Long> counts) {
    return counts.entrySet().stream().mapToLong(entry -> entry.getKey() * entry.getValue()).sum();
  }

  private static int quantile(SortedMap<Integer, Long> counts, double part, boolean ofHoldings) {
    ToLongFunction<Map.Entry<Integer, Long>> weight =
        entry -> (ofHoldings ? entry.getKey() : 1) * entry.getValue();
    double left = part * counts.entrySet().stream().mapToLong(weight).sum();
    for (Map.Entry<Integer, Long> entry : counts.entrySet()) {
      left -= weight.applyAsLong(entry);
      if (left <= 0) {
        return entry.getKey();
      }
    }
    return 0;
  }
}
