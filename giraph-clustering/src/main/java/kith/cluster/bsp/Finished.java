package kith.cluster.bsp;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import kith.core.network.Communities;

/**
 * The last phase: one slice's result.
 *
 * @param memberships pairs of customer and community, by rising customer
 * @param sizes the sizes of all communities, in every slice
 */
public record Finished(
    IntArrayList memberships, ImmutableList<Communities.SizeCount> sizes, long edgeEnds)
    implements Phase {
  /** The customers in any community. */
  public long members() {
    long members = 0;
    for (int i = 0; i < memberships.size(); i += 2) {
      members += i == 0 || memberships.getInt(i) != memberships.getInt(i - 2) ? 1 : 0;
    }
    return members;
  }

  @Override
  public Phase step(World world, Post post) {
    return this;
  }
}
