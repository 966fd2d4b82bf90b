package kith.cluster.tally;

import kith.core.network.Probability;

/** Probabilities as integers, whose sums do not depend on the order in which they are added. */
public final class IntegerWeights {
  /** Leaves a double room to add such weights without rounding. */
  private static final int MOST_BITS = 44;

  private final double minProbability;
  private final double scale;

  public IntegerWeights(int customers, double minProbability) {
    this.minProbability = minProbability;
    // As fine as it can be while an edge to every customer still fits in a long.
    int customerBits = Integer.SIZE - Integer.numberOfLeadingZeros(customers);
    this.scale = (double) (1L << Math.min(MOST_BITS, 62 - customerBits));
  }

  /** The weight of probability 1. */
  public double one() {
    return scale;
  }

  /** At least what one key of this probability can add to any edge's weight. */
  public double bound(double probability) {
    return probability * scale + 2;
  }

  /** What an ordinary edge adds to the weight that the two groups already have. */
  public long beyond(double probability, double groupProbability) {
    return of(probability) - of(groupProbability);
  }

  /** 0 for a probability that is not kept. */
  public long of(double probability) {
    return Probability.kept(probability, minProbability)
        ? Math.max(1, (long) (probability * scale))
        : 0;
  }
}
