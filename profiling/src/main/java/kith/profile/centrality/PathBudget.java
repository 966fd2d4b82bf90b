package kith.profile.centrality;

import java.io.Serializable;
import java.util.List;
import kith.core.network.SizeCount;

/**
 * Where exactness ends: the most steps that one community's shortest paths may take.
 *
 * @param fixed the budget of every community; 0 to give each its share of the run's
 * @param seed picks the sources where they are sampled
 */
public record PathBudget(double fixed, double perMember, long seed) implements Serializable {
  /** Without a fixed budget, a community of up to so many members is always exact. */
  private static final int ALWAYS_EXACT = 1000;

  /** The run's budget is so many steps for each customer, and at least that of a million. */
  private static final double STEPS_PER_CUSTOMER = 1e4;

  private static final int LEAST_CUSTOMERS = 1_000_000;

  public static PathBudget ofEach(double steps, long seed) {
    return new PathBudget(steps, 0, seed);
  }

  /** Shares out a budget that follows the size of the run, so that its time does too. */
  public static PathBudget ofRun(int customers, List<SizeCount> sizes, long seed) {
    long members =
        sizes.stream()
            .filter(entry -> entry.size() > ALWAYS_EXACT)
            .mapToLong(SizeCount::members)
            .sum();
    return new PathBudget(
        0, STEPS_PER_CUSTOMER * Math.max(LEAST_CUSTOMERS, customers) / Math.max(1, members), seed);
  }

  double steps(int members) {
    if (fixed > 0) {
      return fixed;
    }
    return members <= ALWAYS_EXACT ? Double.POSITIVE_INFINITY : perMember * members;
  }
}
