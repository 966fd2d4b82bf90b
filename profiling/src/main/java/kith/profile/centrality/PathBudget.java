package kith.profile.centrality;

import java.io.Serializable;
import java.util.List;
import kith.core.network.SizeCount;

/**
 * Where exactness ends: the most steps that one community's shortest paths may take.
 *
 * @param fixed the budget of every community; 0 to give each its share of the run's
 * @param customers those of the run
 * @param members those of the communities that share the run's budget
 * @param seed picks the sources where they are sampled
 */
public record PathBudget(double fixed, int customers, long members, long seed)
    implements Serializable {
  /** Without a fixed budget, a community of up to so many members is always exact. */
  private static final int ALWAYS_EXACT = 1000;

  /** The run's budget is so many steps for each customer. */
  private static final double STEPS_PER_CUSTOMER = 1e4;

  /** A smaller run may spend as much as one of this size, but only where that makes it exact. */
  private static final int LEAST_CUSTOMERS = 1_000_000;

  public static PathBudget ofEach(double steps, long seed) {
    return new PathBudget(steps, 0, 0, seed);
  }

  /** Shares out a budget that follows the size of the run, so that its time does too. */
  public static PathBudget ofRun(int customers, List<SizeCount> sizes, long seed) {
    long members =
        sizes.stream()
            .filter(entry -> entry.size() > ALWAYS_EXACT)
            .mapToLong(SizeCount::members)
            .sum();
    return new PathBudget(0, customers, Math.max(1, members), seed);
  }

  /** The most steps that a community of this size may take if they are all that it needs. */
  double toBeExact(int size) {
    return fixed == 0 && size <= ALWAYS_EXACT
        ? Double.POSITIVE_INFINITY
        : share(size, Math.max(LEAST_CUSTOMERS, customers));
  }

  /** The steps that it gets otherwise. */
  double toSample(int size) {
    return share(size, customers);
  }

  private double share(int size, int runSize) {
    return fixed > 0 ? fixed : STEPS_PER_CUSTOMER * runSize / members * size;
  }
}
