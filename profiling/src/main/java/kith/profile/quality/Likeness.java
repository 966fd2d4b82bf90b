package kith.profile.quality;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.Seeds;
import kith.core.network.SizeCount;
import kith.core.network.ValueSets;

/**
 * How alike the members of communities are. Both measures are means over the memberships.
 *
 * @param tanimoto a member's mean Tanimoto coefficient with the other members
 * @param silhouette Rousseeuw's, at a distance of 1 - Tanimoto, against the nearest community that
 *     the member is not in
 * @param sampled the memberships that were looked at, or 0 if all were
 */
public record Likeness(double tanimoto, double silhouette, int sampled) implements Serializable {
  /** The comparisons that may be made before the memberships are sampled. */
  public static final long BUDGET = 60_000_000;

  private static final int MIN_SAMPLE = 200;

  /** Every task holds the sample, and a mean of so many is within a hundredth. */
  private static final int MAX_SAMPLE = 20_000;

  /** In a sample, so many of a community's members stand for it. */
  private static final int REPRESENTATIVES = 100;

  /** A customer in one of its communities. Its {@code identity} is the hash of its id. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Member(int community, long identity, int[] communities, long[] values)
      implements Serializable {}

  /**
   * Which memberships are looked at, and with how many members of each community they are compared.
   */
  public record Sampling(long memberships, int size, int representatives) implements Serializable {
    public static Sampling of(List<SizeCount> sizes, long budget) {
      long all = sizes.stream().mapToLong(SizeCount::members).sum();
      if (all == 0 || all <= budget / all) {
        return new Sampling(all, (int) all, Integer.MAX_VALUE);
      }
      long compared =
          sizes.stream()
              .mapToLong(run -> run.count() * (long) Math.min(REPRESENTATIVES, run.size()))
              .sum();
      return new Sampling(
          all,
          (int) Math.min(all, Longs.constrainToRange(budget / compared, MIN_SAMPLE, MAX_SAMPLE)),
          REPRESENTATIVES);
    }

    private boolean takesAll() {
      return representatives == Integer.MAX_VALUE;
    }

    /** Those of a community that are looked at: one from each equal stretch of all memberships. */
    public List<Member> choose(List<Member> members, long before) {
      List<Member> chosen = new ArrayList<>();
      for (long i = before * size / memberships; i < size; i++) {
        long position = takesAll() ? i : (long) ((i + Seeds.uniform(1, i)) * memberships / size);
        if (position >= before + members.size()) {
          break;
        }
        if (position >= before) {
          chosen.add(members.get((int) (position - before)));
        }
      }
      return chosen;
    }
  }

  /**
   * For each member of a sample: how alike it is to its community, and to the nearest other, among
   * the communities seen so far.
   */
  public static final class Nearest implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] inside;
    private final double[] outside;

    public Nearest(int sample) {
      inside = new double[sample];
      outside = new double[sample];
      Arrays.fill(outside, -1);
    }

    public void compare(List<Member> sample, List<Member> community) {
      int number = community.get(0).community;
      for (int i = 0; i < inside.length; i++) {
        Member member = sample.get(i);
        if (member.community == number) {
          inside[i] = meanLikeness(member, community);
        } else if (!Ints.contains(member.communities, number)) {
          outside[i] = Math.max(outside[i], meanLikeness(member, community));
        }
      }
    }

    public void addAll(Nearest other) {
      Arrays.setAll(inside, i -> Math.max(inside[i], other.inside[i]));
      Arrays.setAll(outside, i -> Math.max(outside[i], other.outside[i]));
    }

    public Likeness finish(Sampling sampling) {
      double silhouette = 0;
      for (int i = 0; i < inside.length; i++) {
        silhouette +=
            outside[i] < 0 || inside[i] == outside[i]
                ? 0
                : (inside[i] - outside[i]) / (1 - Math.min(inside[i], outside[i]));
      }
      return new Likeness(
          Arrays.stream(inside).sum() / inside.length,
          silhouette / inside.length,
          sampling.takesAll() ? 0 : sampling.size);
    }
  }

  private static double meanLikeness(Member member, List<Member> community) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < community.size(); i++) {
      if (community.get(i).identity != member.identity) {
        sum += ValueSets.tanimoto(member.values, community.get(i).values);
        count++;
      }
    }
    return count == 0 ? 0 : sum / count;
  }
}
