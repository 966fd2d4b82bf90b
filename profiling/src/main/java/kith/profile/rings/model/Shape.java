package kith.profile.rings.model;

import java.util.Arrays;
import java.util.List;

/**
 * Ties that hang together more than innocence explains.
 *
 * @param inner those among the ties that only lie within another, and say nothing new
 * @param outer those among the ties that only hang on to a core, whose further holders are less
 *     sure
 * @param cycles how many more holdings it has than it takes to connect it
 * @param bits -log2 of how many such shapes innocence would give among all customers
 */
public record Shape(
    List<Tie> ties, List<Tie> inner, List<Tie> outer, int households, int cycles, double bits) {
  /** Its customers, in rising order. */
  public int[] members() {
    return ties.stream()
        .flatMapToInt(tie -> Arrays.stream(tie.holders()))
        .sorted()
        .distinct()
        .toArray();
  }
}
