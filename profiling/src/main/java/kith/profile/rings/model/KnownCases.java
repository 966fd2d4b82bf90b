package kith.profile.rings.model;

import com.google.common.primitives.Doubles;
import java.util.Arrays;

/** What the known cases among some customers say for their being a ring. */
public final class KnownCases {
  /** Of a ring, any of these parts may be known, and as often nobody is. */
  private static final double[] KNOWN_PARTS = {0.1, 0.25, 0.5, 0.9};

  private static final double UNDISCOVERED = 0.3;

  private KnownCases() {}

  /**
   * The log2 of the likelihood ratio against lone cases, which fall at the usual {@code rate}. One
   * case in a large group is then no evidence, and two are.
   */
  public static double bits(int members, int known, double rate) {
    if (rate <= 0 || rate >= 1) {
      return 0;
    }
    double[] logs =
        Arrays.stream(KNOWN_PARTS)
            .map(part ->
                Math.log((1 - UNDISCOVERED) / KNOWN_PARTS.length)
                    + known * Math.log(part / rate)
                    + (members - known) * Math.log((1 - part) / (1 - rate)))
            .toArray();
    double most = Math.max(0, Doubles.max(logs));
    return (most
            + Math.log(
                UNDISCOVERED * Math.exp(-most)
                    + Arrays.stream(logs).map(log -> Math.exp(log - most)).sum()))
        / Math.log(2);
  }
}
