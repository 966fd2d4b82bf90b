package kith.profile.quality;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import kith.core.Seeds;
import kith.core.collect.IntLists;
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

  /** In a sample, so many of a community's members stand for it. */
  private static final int REPRESENTATIVES = 100;

  public static Likeness of(Cover cover, long[][] values, long budget) {
    IntLists members = cover.members();
    boolean all = (long) members.total() * members.total() <= budget;
    IntLists compared = all ? members : representatives(members);
    int sample =
        all
            ? members.total()
            : (int)
                Longs.constrainToRange(
                    budget / compared.total(),
                    Math.min(MIN_SAMPLE, members.total()),
                    members.total());
    double tanimoto = 0;
    double silhouette = 0;
    int own = 0;
    for (int i = 0; i < sample; i++) {
      // One from each equal stretch of the memberships.
      int position = all ? i : (int) ((i + Seeds.uniform(1, i)) * members.total() / sample);
      while (members.end(own) <= position) {
        own++;
      }
      int member = members.at(position);
      double inside = meanLikeness(member, compared, own, values);
      double nearest = -1;
      for (int other = 0; other < cover.count(); other++) {
        nearest =
            cover.ofCustomer().contains(member, other)
                ? nearest
                : Math.max(nearest, meanLikeness(member, compared, other, values));
      }
      tanimoto += inside;
      silhouette +=
          nearest < 0 || inside == nearest
              ? 0
              : (inside - nearest) / (1 - Math.min(inside, nearest));
    }
    return new Likeness(tanimoto / sample, silhouette / sample, all ? 0 : sample);
  }

  /** Customers are numbered by hash, so the first of a community are a random few. */
  private static IntLists representatives(IntLists members) {
    IntLists.Builder few = new IntLists.Builder();
    for (int community = 0; community < members.count(); community++) {
      few.addList(
          IntArrayList.wrap(
              members.copy(community), Math.min(REPRESENTATIVES, members.size(community))));
    }
    return few.build();
  }

  private static double meanLikeness(int member, IntLists members, int community, long[][] values) {
    double sum = 0;
    int count = 0;
    for (int i = members.start(community), end = members.end(community); i < end; i++) {
      if (members.at(i) != member) {
        sum += ValueSets.tanimoto(values[member], values[members.at(i)]);
        count++;
      }
    }
    return count == 0 ? 0 : sum / count;
  }
}
