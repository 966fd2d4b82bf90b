package kith.core;

import it.unimi.dsi.fastutil.HashCommon;

/** Random numbers as pure functions, so that no result depends on the order of the work. */
public final class Seeds {
  private Seeds() {}

  /** Well-mixed bits. For one seed, different values give different results. */
  public static long mix(long seed, long value) {
    return HashCommon.murmurHash3(HashCommon.murmurHash3(seed + 0x9E3779B97F4A7C15L) + value);
  }

  /** A number in [0, 1). */
  public static double uniform(long seed, long value) {
    return (mix(seed, value) >>> 11) * 0x1p-53;
  }
}
