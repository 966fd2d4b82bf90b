package kith.cluster.attributes;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.Serializable;

/**
 * A community as its neighbours see it.
 *
 * @param credit below 1, and far below for a small community, which may be alike by luck
 * @param signature a value that is rare at large and that nearly all members hold
 * @param sieve a Bloom filter of the profile's values, small enough to stay in the cache. Guava's
 *     would box and hash each value again.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CommunitySummary(
    ValueCounts counts, double cohesion, double credit, long signature, long[] sieve)
    implements Serializable {
  CommunitySummary(ValueCounts counts, Population population) {
    this(
        counts,
        counts.cohesion(),
        // The members share the odds of one lucky start among all customers.
        StrictMath.pow(population.everyone().size(), -1.0 / counts.size()),
        counts.signature(population),
        sieveOf(counts.values()));
  }

  /** The same as {@link ValueCounts#likeness}, but quick where nothing is shared. */
  double likeness(long[] values, boolean isMember) {
    return mayHoldAny(values) ? counts.likeness(values, isMember) : 0;
  }

  private static long[] sieveOf(long[] values) {
    long[] sieve = new long[HashCommon.nextPowerOfTwo(values.length / 4 + 1)];
    for (long value : values) {
      sieve[word(sieve, value)] |= bits(value);
    }
    return sieve;
  }

  // Values are hashes, so any of their bits will do.
  private static int word(long[] sieve, long value) {
    return (int) (value >>> 32) & (sieve.length - 1);
  }

  private static long bits(long value) {
    return 1L << value | 1L << (value >>> 6);
  }

  /** False only if no member holds any of the values, as is usual at the end of a stray link. */
  private boolean mayHoldAny(long[] values) {
    for (long value : values) {
      if ((bits(value) & ~sieve[word(sieve, value)]) == 0) {
        return true;
      }
    }
    return false;
  }
}
