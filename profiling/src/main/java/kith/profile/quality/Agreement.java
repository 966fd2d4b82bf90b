package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.io.Serializable;

/**
 * How two covers of the same customers agree. All is exact.
 *
 * @param customers how many were compared; with fewer than two, every measure is NaN
 * @param omega the Omega index (Collins and Dent, 1988); for two partitions, the adjusted Rand
 *     index
 * @param precision the share of the pairs found together that are together in the truth
 */
public record Agreement(
    int customers, double omega, double nmi, double precision, double recall, double f1)
    implements Serializable {
  /**
   * The counts are those of the found cover against itself, of the truth against itself, and of the
   * two.
   */
  public static Agreement of(
      int customers, PairCounts found, PairCounts truth, PairCounts joint, double nmi) {
    if (customers < 2) {
      return new Agreement(customers, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
    double pairs = customers * (customers - 1.0) / 2;
    double together = found.total();
    double truly = truth.total();
    double both = joint.total();
    double observed =
        (pairs - together - truly + both + joint.diagonal().values().doubleStream().sum()) / pairs;
    double expected = (1 - together / pairs) * (1 - truly / pairs);
    Int2DoubleMap inTruth = truth.diagonal();
    for (Int2DoubleMap.Entry entry : found.diagonal().int2DoubleEntrySet()) {
      expected += entry.getDoubleValue() / pairs * inTruth.get(entry.getIntKey()) / pairs;
    }
    double omega = expected == 1 ? 1 : (observed - expected) / (1 - expected);
    return new Agreement(
        customers, omega, nmi, both / together, both / truly, 2 * both / (together + truly));
  }
}
