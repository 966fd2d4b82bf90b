package kith.cluster.engine;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.util.stream.IntStream;
import kith.core.network.SizeCount;
import org.jspecify.annotations.Nullable;

/**
 * One slice's result.
 *
 * @param communities each membership of its customers, by rising customer
 * @param sizes the sizes of all communities, the same in every slice
 * @param edgeEnds this slice's share of the sum of all degrees
 */
public record Memberships(
    Assignments communities,
    ImmutableList<SizeCount> sizes,
    long edgeEnds,
    @Nullable Choice choice,
    @Nullable Strengths strengths)
    implements Serializable {
  /** Which algorithm ran, and why, where the user left that open. */
  public record Choice(String algorithm, String reason) implements Serializable {}

  /** The sum of each linked customer's edge weights, beside the hash of its id. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Strengths(long[] identities, double[] values) implements Serializable {}

  public Memberships with(Choice made) {
    return new Memberships(communities, sizes, edgeEnds, made, strengths);
  }

  public Memberships with(Strengths found) {
    return new Memberships(communities, sizes, edgeEnds, choice, found);
  }

  /** The customers in any community. */
  public long members() {
    return IntStream.range(0, communities.size())
        .filter(i -> i == 0 || communities.customer(i) != communities.customer(i - 1))
        .count();
  }
}
