package kith.cluster.attributes;

import java.io.Serializable;
import java.util.Arrays;
import kith.cluster.engine.Slice;

/**
 * What never changes about one slice's customers.
 *
 * @param values by index
 * @param usualLikeness each one's likeness to the whole population
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SliceAttributes(Slice slice, long[][] values, Population population, double[] usualLikeness)
    implements Serializable {
  SliceAttributes(Slice slice, long[][] values, Population population) {
    this(slice, values, population, new double[values.length]);
    Arrays.setAll(usualLikeness, index -> population.everyone().likeness(values[index], true));
  }
}
