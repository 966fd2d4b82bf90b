package kith.profile.rings.model;

import com.google.common.math.DoubleMath;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kith.core.measure.Totals;
import org.jspecify.annotations.Nullable;

/**
 * The mean and spread of each measure over all customers, on a log scale, to tell a ring's from.
 */
public final class UsualAmounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** Sums are whole numbers of this unit, so that their order does not matter. */
  private static final double UNIT = 0x1p-16;

  /** People who are tied by claims have claims, so money can support a ring but never make one. */
  private static final double MOST_BITS = 8;

  private final long[] counts;
  private final long[] sums;
  private final long[] squares;

  /** A ring's most unusual measure, and its evidence. */
  public record Unusual(int measure, double bits) {}

  public UsualAmounts(int measures) {
    counts = new long[measures];
    sums = new long[measures];
    squares = new long[measures];
  }

  private static double scaled(BigDecimal value) {
    return Math.copySign(Math.log1p(Math.abs(value.doubleValue())), value.signum());
  }

  public void add(Totals customer) {
    for (int measure = 0; measure < counts.length; measure++) {
      BigDecimal value = customer.value(measure);
      if (value != null) {
        double scaled = scaled(value);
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
              .map(member -> member.value(own))
              .filter(Objects::nonNull)
              .mapToDouble(UsualAmounts::scaled)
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
        most = new Unusual(measure, Math.min(MOST_BITS, bits));
      }
    }
    return most;
  }
}
