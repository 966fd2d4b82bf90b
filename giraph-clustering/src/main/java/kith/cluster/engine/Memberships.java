package kith.cluster.engine;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.util.stream.IntStream;
import kith.core.network.SizeCount;

/**
 * One slice's result.
 *
 * @param communities each membership of its customers, by rising customer
 * @param sizes the sizes of all communities, the same in every slice
 * @param edgeEnds this slice's share of the sum of all degrees
 */
public record Memberships(Assignments communities, ImmutableList<SizeCount> sizes, long edgeEnds)
    implements Serializable {
  /** The customers in any community. */
  public long members() {
    return IntStream.range(0, communities.size())
        .filter(i -> i == 0 || communities.customer(i) != communities.customer(i - 1))
        .count();
  }
}
