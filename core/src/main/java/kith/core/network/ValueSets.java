package kith.core.network;

import java.util.Arrays;

/**
 * Sets of attribute values, as sorted arrays of 64-bit hashes. These only measure likeness, where a
 * collision in billions of values would cost a little quality and never merge two customers.
 */
public final class ValueSets {

  private ValueSets() {}

  public static int countShared(long[] a, long[] b) {
    int shared = 0;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      if (a[i] == b[j]) {
        shared++;
        i++;
        j++;
      } else if (a[i] < b[j]) {
        i++;
      } else {
        j++;
      }
    }
    return shared;
  }

  public static long[] shared(long[] a, long[] b) {
    long[] shared = new long[countShared(a, b)];
    for (int i = 0, found = 0; found < shared.length; i++) {
      if (Arrays.binarySearch(b, a[i]) >= 0) {
        shared[found++] = a[i];
      }
    }
    return shared;
  }

  /**
   * The shared values over the mean size. Where all have one value a column, the columns that
   * match.
   */
  public static double dice(long[] a, long[] b) {
    return a.length == 0 ? 0 : 2.0 * countShared(a, b) / (a.length + b.length);
  }

  /** The shared values over all values. Two empty sets are not alike. */
  public static double tanimoto(long[] a, long[] b) {
    int shared = countShared(a, b);
    return shared == 0 ? 0 : (double) shared / (a.length + b.length - shared);
  }
}
