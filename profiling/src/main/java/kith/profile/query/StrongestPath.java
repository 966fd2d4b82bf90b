package kith.profile.query;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import kith.core.Figures;
import kith.core.InputException;
import kith.core.network.Groups;
import kith.profile.index.NetworkIndex;

/**
 * The path whose weights have the greatest product: Dijkstra's search at a distance of -ln p, from
 * both ends at once, so that it reads little of the network.
 *
 * <p>Big keys are never expanded. A group has two nodes: one that <i>some</i> member has been
 * reached, and one that <i>all</i> have. Edges between groups lead from the first kind to the
 * second. What is the first kind to one search is the second to the other. Part of such an edge's
 * length is paid on the way into and out of the groups, so that the many edges of a group with weak
 * keys are listed only if they can matter.
 */
final class StrongestPath {
  /** Added to every step, so that among equally strong paths the shortest wins. */
  private static final double HOP = 1e-12;

  private static final int MOST_REACHED = 3_000_000;

  /** Reading a customer's edges costs about as much as reaching so many nodes. */
  private static final int LOOKUP_WORK = 50;

  private static final int START = Integer.MIN_VALUE;

  private final NetworkIndex index;
  private final Ties ties;
  private final Search forward;
  private final Search backward;

  private double best = Double.POSITIVE_INFINITY;

  /** As the forward search names it. */
  private int meeting;

  /** {@code due} is the distance at which the node has to be looked at. */
  private record Reached(double due, double distance, int node) {}

  StrongestPath(NetworkIndex index, Ties ties, int source, int target) {
    this.index = index;
    this.ties = ties;
    forward = new Search(source);
    backward = new Search(target);
  }

  // Customers are the nodes from 0 up.
  private static int someOf(int group) {
    return ~(2 * group);
  }

  private static int allOf(int group) {
    return ~(2 * group + 1);
  }

  private static boolean isAll(int node) {
    return node < 0 && node == allOf(groupAt(node));
  }

  private static int groupAt(int node) {
    return ~node >> 1;
  }

  private static int mirror(int node) {
    return node >= 0 ? node : node ^ 1;
  }

  /** Half the length of a group's shortest edge, which is that between two of its own members. */
  private double toll(int group) throws IOException {
    return -Math.log(index.groups().innerProbability(group)) / 2;
  }

  /** The customers from the source to the target; none if nothing connects them. */
  int[] find() throws IOException {
    while (forward.nearest() + backward.nearest() < best - HOP / 2) {
      (forward.workAfterNext() <= backward.workAfterNext() ? forward : backward).step();
      InputException.require(
          forward.distances.size() + backward.distances.size() < MOST_REACHED,
          "these two are far apart, if anything connects them: the search for a path stops at "
              + Figures.grouped(MOST_REACHED)
              + " customers");
    }
    if (Double.isInfinite(best)) {
      return new int[0];
    }
    IntArrayList nodes = new IntArrayList();
    for (int node = meeting; node != START; node = forward.from.get(node)) {
      nodes.add(0, node);
    }
    for (int node = backward.from.get(mirror(meeting));
        node != START;
        node = backward.from.get(node)) {
      nodes.add(mirror(node));
    }
    IntArrayList path = new IntArrayList();
    for (int i = 0; i < nodes.size(); i++) {
      int node = nodes.getInt(i);
      // Where the path only passes through a group, any member will do.
      boolean passes = isAll(node) && nodes.getInt(i + 1) < 0;
      if (node >= 0 || passes) {
        path.add(passes ? index.membersOf(groupAt(node))[0] : node);
      }
    }
    return path.toIntArray();
  }

  private final class Search {
    final Int2DoubleMap distances = new Int2DoubleOpenHashMap();
    final Int2IntMap from = new Int2IntOpenHashMap();
    private final PriorityQueue<Reached> queue =
        new PriorityQueue<>(
            Comparator.comparingDouble(Reached::due).thenComparingInt(reached -> -reached.node));
    private long work;

    Search(int start) {
      distances.defaultReturnValue(Double.POSITIVE_INFINITY);
      distances.put(start, 0);
      from.put(start, START);
      queue.add(new Reached(0, 0, start));
    }

    double nearest() {
      return queue.isEmpty() ? Double.POSITIVE_INFINITY : queue.element().due;
    }

    /** Listing a large group is put off for as long as the other search is cheaper. */
    long workAfterNext() throws IOException {
      int node = queue.element().node;
      return work + (isAll(node) ? (long) LOOKUP_WORK * index.groups().size(groupAt(node)) : 0);
    }

    void step() throws IOException {
      Reached next = queue.remove();
      int node = next.node;
      if (next.distance > distances.get(node)) {
        return;
      }
      if (node >= 0) {
        work += LOOKUP_WORK;
        index.forEachEdge(
            node,
            (other, probability, unused) -> {
              if (ties.isKept(probability)) {
                reach(other, next.distance + HOP - Math.log(probability), node);
              }
            });
        // Whoever was reached as a member of their group has no shorter way back into it.
        int group =
            from.get(node) != START && from.get(node) < 0 ? Groups.NONE : index.groupOf(node);
        if (group != Groups.NONE) {
          reach(someOf(group), next.distance + toll(group), node);
        }
      } else if (isAll(node)) {
        for (int member : index.membersOf(groupAt(node))) {
          reach(member, next.distance + toll(groupAt(node)), node);
        }
      } else {
        double ownToll = toll(groupAt(node));
        for (Neighbour group : ties.groupsNear(groupAt(node))) {
          int other = group.customer();
          double toll = toll(other);
          double distance =
              next.distance + HOP + Math.max(0, -Math.log(group.probability()) - ownToll - toll);
          if (distance < Math.min(best, distances.get(allOf(other)))) {
            reach(allOf(other), distance, node);
            reach(someOf(other), distance + 2 * toll, allOf(other));
          }
        }
      }
    }

    private void reach(int node, double distance, int via) throws IOException {
      if (distance >= distances.get(node)) {
        return;
      }
      work++;
      distances.put(node, distance);
      from.put(node, via);
      // A group's members are listed only when the search has come as far as they are.
      queue.add(new Reached(distance + (isAll(node) ? toll(groupAt(node)) : 0), distance, node));
      double whole = distance + (this == forward ? backward : forward).distances.get(mirror(node));
      if (whole < best) {
        best = whole;
        meeting = this == forward ? node : mirror(node);
      }
    }
  }
}
