package kith.link.persons;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Locale;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.table.value.Folding;

/**
 * Refuses a join value that multiplies the rows of two tables beyond all reason. A bucket's values
 * go by their numbers.
 */
final class FanOut {
  private static final int MOST = 50_000_000;

  private int[] joined = {};

  /** Counts one row of the join's result. */
  void add(int number, Bytes value) {
    joined = IntArrays.grow(joined, number + 1);
    if (++joined[number] > MOST) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "the value %s in the column of a `via` joins over %,d pairs of rows; if it is a placeholder, add it to the table's `missing`",
              Masking.quote(Folding.untagged(value)),
              MOST));
    }
  }

  void clear() {
    Arrays.fill(joined, 0);
  }
}
