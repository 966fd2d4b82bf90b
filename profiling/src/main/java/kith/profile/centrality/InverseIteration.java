package kith.profile.centrality;

import com.google.common.primitives.Doubles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.BitSet;
import kith.core.collect.IntLists;
import kith.profile.graph.TwinGraph;
import org.jspecify.annotations.Nullable;

/**
 * The leading eigenvector of a long, thin graph, by shifted inverse iteration.
 *
 * <p>On a chain of n, Lanczos needs about n steps. But such graphs can be factored with little
 * fill, by always eliminating a node of the least degree, and then a few solves give every digit.
 */
final class InverseIteration {
  /** A graph that needs to eliminate a node of more neighbours than this is not thin. */
  private static final int MAX_WIDTH = 64;

  private static final int MAX_SOLVES = 200;

  private final TwinGraph graph;
  private final IntLists neighbours;
  private final int[] order;

  /** For each node, the nodes still left when it was eliminated, in rising order. */
  private final IntLists later;

  private final double[] factors;
  private final double[] pivots;

  private InverseIteration(TwinGraph graph, IntLists neighbours, int[] order, IntLists later) {
    this.graph = graph;
    this.neighbours = neighbours;
    this.order = order;
    this.later = later;
    factors = new double[later.total()];
    pivots = new double[graph.size()];
  }

  /** Null if the graph is not thin. */
  static double @Nullable [] solve(TwinGraph graph) {
    IntLists neighbours = graph.listNeighbours((long) MAX_WIDTH * graph.size());
    InverseIteration solver = neighbours == null ? null : eliminate(graph, neighbours);
    return solver == null ? null : solver.iterate();
  }

  private static @Nullable InverseIteration eliminate(TwinGraph graph, IntLists neighbours) {
    int size = graph.size();
    IntOpenHashSet[] left = new IntOpenHashSet[size];
    LongHeapPriorityQueue queue = new LongHeapPriorityQueue();
    for (int node = 0; node < size; node++) {
      left[node] = new IntOpenHashSet(neighbours.copy(node));
      queue.enqueue((long) left[node].size() << 32 | node);
    }
    IntArrayList order = new IntArrayList();
    BitSet gone = new BitSet();
    while (order.size() < size) {
      long entry = queue.dequeueLong();
      int node = (int) entry;
      if (gone.get(node) || entry >> 32 != left[node].size()) {
        continue;
      }
      if (left[node].size() > MAX_WIDTH) {
        return null;
      }
      gone.set(node);
      order.add(node);
      for (int other : left[node].toIntArray()) {
        left[other].addAll(left[node]);
        left[other].remove(other);
        left[other].remove(node);
        queue.enqueue((long) left[other].size() << 32 | other);
      }
    }
    IntLists.Builder later = new IntLists.Builder();
    for (IntOpenHashSet nodes : left) {
      later.addList(IntArrayList.toList(nodes.intStream().sorted()));
    }
    return new InverseIteration(graph, neighbours, order.toIntArray(), later.build());
  }

  /** Bisects for the least shift that is above the eigenvalue, then iterates the inverse. */
  private double[] iterate() {
    double[] x = new double[graph.size()];
    Arrays.fill(x, 1);
    double shift = Doubles.max(graph.degrees()) + 1;
    double low = 0;

    for (double middle; (middle = (low + shift) / 2) > low && middle < shift; ) {
      if (factor(middle)) {
        shift = middle;
      } else {
        low = middle;
      }
    }
    factor(shift);
    for (int solves = 0; solves < MAX_SOLVES; solves++) {
      double[] next = solve(x);
      double largest = Doubles.max(next);
      double change = 0;
      for (int node = 0; node < x.length; node++) {
        change = Math.max(change, Math.abs(next[node] / largest - x[node]));
        x[node] = next[node] / largest;
      }
      if (change < 1e-12) {
        break;
      }
    }
    return x;
  }

  /**
   * Factors M(sI - A), where M holds the twin counts. Returns whether s is above the eigenvalue.
   */
  @CanIgnoreReturnValue
  private boolean factor(double shift) {
    Arrays.fill(factors, 0);
    for (int node = 0; node < pivots.length; node++) {
      pivots[node] = graph.twins(node) * (shift - (graph.twins(node) - 1));
      for (int i = later.start(node); i < later.end(node); i++) {
        factors[i] =
            neighbours.contains(node, later.at(i))
                ? -(double) graph.twins(node) * graph.twins(later.at(i))
                : 0;
      }
    }
    for (int node : order) {
      if (pivots[node] <= 0) {
        return false;
      }
      for (int i = later.start(node); i < later.end(node); i++) {
        double ratio = factors[i] / pivots[node];
        pivots[later.at(i)] -= ratio * factors[i];
        for (int j = later.start(node); j < i; j++) {
          factors[entry(later.at(i), later.at(j))] -= ratio * factors[j];
        }
      }
    }
    return true;
  }

  private int entry(int a, int b) {
    int place = Arrays.binarySearch(later.values(), later.start(a), later.end(a), b);
    return place >= 0
        ? place
        : Arrays.binarySearch(later.values(), later.start(b), later.end(b), a);
  }

  private double[] solve(double[] x) {
    double[] y = new double[x.length];
    Arrays.setAll(y, node -> graph.twins(node) * x[node]);
    for (int node : order) {
      for (int i = later.start(node); i < later.end(node); i++) {
        y[later.at(i)] -= factors[i] / pivots[node] * y[node];
      }
    }
    for (int place = order.length - 1; place >= 0; place--) {
      int node = order[place];
      for (int i = later.start(node); i < later.end(node); i++) {
        y[node] -= factors[i] * y[later.at(i)];
      }
      y[node] /= pivots[node];
    }
    return y;
  }
}
