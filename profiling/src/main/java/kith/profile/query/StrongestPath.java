package kith.profile.query;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import kith.core.network.Groups;
import kith.core.network.WholeNetwork;

/** The path whose weights have the greatest product: Dijkstra's search at a distance of -ln p. */
final class StrongestPath {
  /** Added to every step, so that among equally strong paths the shortest wins. */
  private static final double HOP = 1e-12;

  private final WholeNetwork network;

  // Customers, and then one entry for each group that stands for all its members.
  private final double[] distances;
  private final int[] from;
  private final PriorityQueue<Reached> queue =
      new PriorityQueue<>(
          Comparator.comparingDouble(Reached::distance).thenComparingInt(Reached::entry));

  private record Reached(double distance, int entry) {}

  private StrongestPath(WholeNetwork network) {
    this.network = network;
    distances = new double[network.size() + network.groups().count()];
    from = new int[distances.length];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
  }

  /** The customers from {@code source} to {@code target}; empty if nothing connects them. */
  static List<Integer> between(WholeNetwork network, int source, int target) {
    StrongestPath search = new StrongestPath(network);
    // Backwards, so that following the links gives the path in order.
    search.run(target, source);
    return Double.isInfinite(search.distances[source])
        ? List.of()
        : IntStream.iterate(source, customer -> customer >= 0, customer -> search.from[customer])
            .boxed()
            .toList();
  }

  private void run(int start, int goal) {
    Groups.Neighbours near = network.groups().new Neighbours();
    BitSet expanded = new BitSet();
    reach(start, 0, -1);
    while (!queue.isEmpty() && queue.peek().entry != goal) {
      Reached next = queue.remove();
      if (next.distance > distances[next.entry]) {
        continue;
      }
      if (next.entry >= network.size()) {
        Arrays.stream(network.members().copy(next.entry - network.size()))
            .forEach(member -> reach(member, next.distance, from[next.entry]));
        continue;
      }
      network.forEachOrdinaryEdge(
          next.entry,
          (other, probability, ofGroups) ->
              reach(other, next.distance + HOP - Math.log(probability), next.entry));
      int group = network.groupOf(next.entry);
      // The nearest member of a group speaks for all of them.
      if (group != Groups.NONE && !expanded.get(group)) {
        expanded.set(group);
        for (int i = near.load(group) - 1; i >= 0; i--) {
          reach(
              network.size() + near.group(i),
              next.distance + HOP - Math.log(network.kept(near.probability(near.group(i)))),
              next.entry);
        }
      }
    }
  }

  private void reach(int entry, double distance, int via) {
    if (distance < distances[entry]) {
      distances[entry] = distance;
      from[entry] = via;
      queue.add(new Reached(distance, entry));
    }
  }
}
