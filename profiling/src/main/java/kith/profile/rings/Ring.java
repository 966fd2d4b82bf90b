package kith.profile.rings;

import java.io.Serializable;
import java.util.List;
import kith.profile.leads.Clue;
import org.jspecify.annotations.Nullable;

/**
 * A set of customers who are tied together strangely.
 *
 * @param bits the evidence: 0 where innocence would give one such set among all customers
 * @param totals a cell for each of the config's measures
 */
public record Ring(double bits, String reasons, List<String> totals, List<Member> members)
    implements Serializable {
  /**
   * The model's assumptions are rough, so it takes this many bits to double the odds in a score.
   */
  private static final double BITS_PER_DOUBLING = 3;

  /** {@code label} is the name that people may see. */
  public record Member(int number, String id, String label, boolean known, Clue clue)
      implements Serializable {}

  /**
   * A ring with its id. {@code previousSize} is 0 for a new one, and null if there is no run to
   * compare with.
   */
  public record Listed(int id, @Nullable Integer previousSize, Ring ring) implements Serializable {
    public boolean isNew() {
      return previousSize != null && previousSize == 0;
    }
  }

  public static double scoreOf(double bits) {
    return 1 / (1 + Math.pow(2, -bits / BITS_PER_DOUBLING));
  }

  public double score() {
    return scoreOf(bits);
  }

  public int knownCases() {
    return (int) members.stream().filter(Member::known).count();
  }
}
