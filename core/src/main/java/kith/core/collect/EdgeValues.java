package kith.core.collect;

import java.io.Serializable;

/**
 * A value for each position of some lists of edges. Where all are the same, as in a network without
 * weights, it stores one.
 */
public final class EdgeValues implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[] values;
  private final int mask;

  /** Takes over the array. If that has one value, it is every position's. */
  public EdgeValues(long[] values) {
    this.values = values;
    mask = values.length == 1 ? 0 : -1;
  }

  public long at(int position) {
    return values[position & mask];
  }
}
