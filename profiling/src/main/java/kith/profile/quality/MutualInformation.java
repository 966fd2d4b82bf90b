package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.function.IntToDoubleFunction;

/**
 * Normalised mutual information of two covers of so many customers. It needs only the sizes of
 * their communities, and of the <em>cells</em> in which two of those meet. Such sizes are given as
 * the count of each.
 */
public record MutualInformation(int customers) implements Serializable {
  /**
   * For two partitions, in which a customer without a community stands alone: the usual measure,
   * over the mean of the entropies.
   */
  public double ofPartitions(Int2IntMap sizesA, Int2IntMap sizesB, Int2IntMap cells) {
    double entropies = partitionEntropy(sizesA) + partitionEntropy(sizesB);
    return entropies == 0 ? 1 : 2 * (entropies - partitionEntropy(cells)) / entropies;
  }

  /**
   * That of McDaid, Greene and Hurley (2011), over the greater entropy. {@code unexplained} is the
   * sum of {@link #unexplained} over all communities of both.
   */
  public double ofCovers(Int2IntMap sizesA, Int2IntMap sizesB, double unexplained) {
    double entropyA = sum(sizesA, this::entropy);
    double entropyB = sum(sizesB, this::entropy);
    return (entropyA + entropyB - unexplained) / 2 / Math.max(entropyA, entropyB);
  }

  /**
   * What the best match in the other cover leaves unknown of a community.
   *
   * @param touched the size of each community there that has members of it
   * @param shared how many members each of those has
   */
  public double unexplained(int size, IntList touched, IntList shared, Int2IntMap otherSizes) {
    double least = entropy(size);
    Int2IntOpenHashMap touchedOfSize = new Int2IntOpenHashMap(0);
    for (int i = 0; i < touched.size(); i++) {
      touchedOfSize.addTo(touched.getInt(i), 1);
      least = Math.min(least, given(size, touched.getInt(i), shared.getInt(i)));
    }
    // All disjoint communities of one size match equally well.
    for (Int2IntMap.Entry entry : Int2IntMaps.fastIterable(otherSizes)) {
      if (entry.getIntValue() > touchedOfSize.get(entry.getIntKey())) {
        least = Math.min(least, given(size, entry.getIntKey(), 0));
      }
    }
    return least;
  }

  /** A community that is more like the other's complement than like it tells nothing. */
  private double given(int size, int otherSize, int shared) {
    double agreeing = term(shared) + term(customers - size - otherSize + shared);
    double differing = term(size - shared) + term(otherSize - shared);
    return agreeing >= differing ? agreeing + differing - entropy(otherSize) : entropy(size);
  }

  private double partitionEntropy(Int2IntMap sizes) {
    return (customers - sum(sizes, size -> size)) * term(1) + sum(sizes, this::term);
  }

  private static double sum(Int2IntMap sizes, IntToDoubleFunction ofSize) {
    return sizes
        .keySet()
        .intStream()
        .sorted()
        .mapToDouble(size -> sizes.get(size) * ofSize.applyAsDouble(size))
        .sum();
  }

  private double entropy(int size) {
    return term(size) + term(customers - size);
  }

  private double term(int count) {
    return count == 0 ? 0 : -(double) count / customers * Math.log((double) count / customers);
  }
}
