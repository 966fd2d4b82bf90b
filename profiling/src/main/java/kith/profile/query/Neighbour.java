package kith.profile.query;

import com.google.common.collect.Ordering;
import java.util.Comparator;

/** The far end of an edge, and its weight. */
public record Neighbour(int customer, double probability) {
  public static final Ordering<Neighbour> STRONGEST_FIRST =
      Ordering.from(
          Comparator.comparingDouble(Neighbour::probability)
              .reversed()
              .thenComparingInt(Neighbour::customer));
}
