package kith.profile.rings.model;

import com.google.common.math.DoubleMath;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import org.jspecify.annotations.Nullable;

/**
 * The mean and spread of the customers' amounts for each measure, on a log scale, to tell a ring's
 * from. A customer's amount is the mean of its rows. Their number would mislead, since those who
 * are tied by claims have more claims than others.
 */
public final class UsualAmounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** Sums are whole numbers of this unit, so that their order does not matter. */
  private static final double UNIT = 0x1p-16;

  /** Money can support a ring, but never make one. */
  private static final double MOST_BITS = 8;

  private final long[] counts;
  private final long[] sums;
  private final long[] squares;

  /**
   * A ring's most unusual measure, how many times the usual its amounts are, and the evidence of
   * that.
   */
  public record Unusual(int measure, double times, double bits) {}

  public UsualAmounts(int measures) {
    counts = new long[measures];
    sums = new long[measures];
    squares = new long[measures];
  }

  /** NaN if the customer has no row. */
  private static double scaled(Totals customer, int measure) {
    Tally tally = customer.tally(measure);
    double mean = tally == null ? Double.NaN : tally.sum().doubleValue() / tally.count();
    return Math.copySign(Math.log1p(Math.abs(mean)), mean);
  }

  public void add(Totals customer) {
    for (int measure = 0; measure < counts.length; measure++) {
      double scaled = scaled(customer, measure);
      if (!Double.isNaN(scaled)) {
        counts[measure]++;
        sums[measure] += Math.round(scaled / UNIT);
        squares[measure] += Math.round(scaled * scaled / UNIT);
      }
    }
  }

  public void addAll(UsualAmounts other) {
    for (int measure = 0; measure < counts.length; measure++) {
      counts[measure] += other.counts[measure];
      sums[measure] += other.sums[measure];
      squares[measure] += other.squares[measure];
    }
  }

  /** Null unless the members' values of some measure are higher than luck would make them. */
  public @Nullable Unusual of(List<Totals> members) {
    Unusual most = null;
    double highest = 0;
    for (int measure = 0; measure < counts.length; measure++) {
      int own = measure;
      double[] values =
          members.stream()
              .mapToDouble(member -> scaled(member, own))
              .filter(value -> !Double.isNaN(value))
              .toArray();
      double mean = sums[measure] * UNIT / counts[measure];
      double variance = squares[measure] * UNIT / counts[measure] - mean * mean;
      double z =
          (Arrays.stream(values).sum() - values.length * mean)
              / Math.sqrt(values.length * variance);
      // The likelihood ratio at the best shift, less the price of choosing the shift and the
      // measure.
      double bits = z * z / 2 / Math.log(2) - DoubleMath.log2(4.0 * counts.length);
      if (variance > 4 * UNIT && z > 0 && bits > highest) {
        highest = bits;
        most =
            new Unusual(
                measure,
                Math.exp(Arrays.stream(values).sum() / values.length - mean),
                Math.min(MOST_BITS, bits));
      }
    }
    return most;
  }
}
