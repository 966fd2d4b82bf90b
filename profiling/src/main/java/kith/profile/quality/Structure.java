package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import kith.core.network.Groups;

/**
 * How well communities fit the weighted network.
 *
 * @param modularity Newman's. A customer in k communities counts 1/k in each (Shen and others,
 *     2009), and one in none is a community alone.
 * @param conductance the mean over the communities of the weight that leaves, over the smaller
 *     side's
 */
public record Structure(double modularity, double conductance) implements Serializable {
  /**
   * A member of a community.
   *
   * @param share one over the number of its communities
   * @param strength the weight of all its edges
   * @param inner twice what some ordinary edges within the community add to its big keys. Each is
   *     counted at one of its ends.
   * @param sharedInner the same, times the shares of both ends
   */
  public record Member(
      int group, double share, double strength, double inner, double sharedInner) {}

  /** The terms of both measures for some communities. */
  public static final class Sums implements Serializable {
    private static final long serialVersionUID = 1;

    private final double total;
    private double modularity;
    private double conductance;
    private long communities;

    /** {@code total} is the sum of all customers' strengths. */
    public Sums(double total) {
      this.total = total;
    }

    /** {@code kept} gives the weight of a probability. */
    public void add(List<Member> members, Groups groups, DoubleUnaryOperator kept) {
      double inner = throughGroups(members, groups, kept, member -> 1);
      double sharedInner =
          members.stream().anyMatch(member -> member.share < 1)
              ? throughGroups(members, groups, kept, Member::share)
              : inner;
      double volume = 0;
      double sharedVolume = 0;
      for (Member member : members) {
        inner += member.inner;
        sharedInner += member.sharedInner;
        volume += member.strength;
        sharedVolume += member.strength * member.share;
      }
      modularity += sharedInner / total - Math.pow(sharedVolume / total, 2);
      double smaller = Math.min(volume, total - volume);
      // Rounding leaves a trace of weight where none leaves.
      boolean isClosed =
          volume - inner <= 1e-12 * volume || (smaller <= 1e-9 * total && volume > smaller);
      conductance += isClosed ? 0 : (volume - inner) / smaller;
      communities++;
    }

    public void addAll(Sums other) {
      modularity += other.modularity;
      conductance += other.conductance;
      communities += other.communities;
    }

    /** {@code squaresAlone} is the sum of the squared strengths of those in no community. */
    public Structure finish(double squaresAlone) {
      return new Structure(modularity - squaresAlone / total / total, conductance / communities);
    }
  }

  /** The sum over ordered pairs of members of what big keys give them, times the share of each. */
  private static double throughGroups(
      List<Member> members,
      Groups groups,
      DoubleUnaryOperator kept,
      ToDoubleFunction<Member> share) {
    Int2IntLinkedOpenHashMap counts = new Int2IntLinkedOpenHashMap(0);
    Int2DoubleOpenHashMap shares = new Int2DoubleOpenHashMap(0);
    Int2DoubleOpenHashMap squares = new Int2DoubleOpenHashMap(0);
    for (Member member : members) {
      if (member.group != Groups.NONE) {
        double own = share.applyAsDouble(member);
        counts.addTo(member.group, 1);
        shares.addTo(member.group, own);
        squares.addTo(member.group, own * own);
      }
    }
    if (counts.isEmpty()) {
      return 0;
    }
    IntList present = new IntArrayList(counts.keySet());
    Groups inside = groups.subset(present, counts.values().toIntArray()).groups();
    double[] pulls = inside.weights(kept).sums(group -> shares.get(present.getInt(group)));
    double sum = 0;
    for (int group = 0; group < pulls.length; group++) {
      sum +=
          shares.get(present.getInt(group)) * pulls[group]
              - squares.get(present.getInt(group))
                  * kept.applyAsDouble(inside.innerProbability(group));
    }
    return sum;
  }
}
