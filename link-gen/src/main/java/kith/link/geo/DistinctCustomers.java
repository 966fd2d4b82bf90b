package kith.link.geo;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.function.IntUnaryOperator;

/** Counts the customers behind some places. One who has moved has several, and counts once. */
final class DistinctCustomers {
  /** For each place, the first that has the same customer. */
  private final int[] firstPlaces;

  private final int[] countedIn;
  private int round = 1;
  private int count;

  DistinctCustomers(int[] points, IntUnaryOperator customerOf) {
    firstPlaces = new int[points.length];
    countedIn = new int[points.length];
    Int2IntOpenHashMap firstOfCustomer = new Int2IntOpenHashMap(points.length);
    firstOfCustomer.defaultReturnValue(-1);
    for (int place = 0; place < points.length; place++) {
      int earlier = firstOfCustomer.putIfAbsent(customerOf.applyAsInt(points[place]), place);
      firstPlaces[place] = earlier < 0 ? place : earlier;
    }
  }

  void clear() {
    round++;
    count = 0;
  }

  void add(int place) {
    count += countedIn[firstPlaces[place]] == round ? 0 : 1;
    countedIn[firstPlaces[place]] = round;
  }

  int count() {
    return count;
  }
}
