package kith.profile.centrality;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import kith.profile.graph.TwinGraph;
import org.jspecify.annotations.Nullable;

/**
 * The leading eigenvector of the adjacency matrix, by Lanczos's method with full
 * reorthogonalisation, restarted from its best vector. The power method would stall on two joined
 * cliques of like size.
 *
 * <p>Each step adds Av to an orthonormal basis V. T = V'AV is tridiagonal and small, and its
 * leading eigenvector y gives the estimate Vy (Lanczos, 1950; Parlett, "The Symmetric Eigenvalue
 * Problem", chapter 13). Step k costs one product with A, and O(kn) to keep the basis orthogonal.
 */
final class Lanczos {
  private static final double TOLERANCE = 1e-14;
  private static final double NEARLY = 1e-11;
  private static final int MAX_BASIS = 60;

  /** A long run looks whether it has converged whenever it has grown by one part in so many. */
  private static final int CHECKS = 64;

  private final TwinGraph graph;
  private final TwinGraph.Listed listed;

  private double[] best;

  Lanczos(TwinGraph graph, double[] start) {
    this.graph = graph;
    this.listed = graph.new Listed();

    this.best = start.clone();
  }

  /** Goes on from where it stopped. Returns null if this many restarts were not enough. */
  double @Nullable [] solve(int maxRestarts) {
    for (int restart = 0; restart < maxRestarts; restart++) {
      if (improve()) {
        return best;
      }
    }
    return null;
  }

  /**
   * Goes on without a restart, which would forget what the basis has learnt. Only the last two
   * vectors are kept: the others are made a second time for the sum. They do lose their
   * orthogonality, but only once the estimate has converged (Paige, 1980). Returns whether it has.
   */
  boolean recur(int maxSteps) {
    DoubleArrayList diagonal = new DoubleArrayList();
    DoubleArrayList offDiagonal = new DoubleArrayList();
    Recurrence first = new Recurrence();
    Tridiagonal.Leading leading;
    boolean converged;
    double least = Double.POSITIVE_INFINITY;
    do {
      for (int steps = diagonal.size() / CHECKS; steps >= 0 && first.length > 0; steps--) {
        diagonal.add(first.step());
        offDiagonal.add(first.length);
      }
      leading = Tridiagonal.leading(diagonal, offDiagonal);
      double residual = residual(leading, first.length);
      // Rounding sets a floor that rises with the graph's size. From there the residual grows
      // again.
      converged = residual <= TOLERANCE || (residual <= NEARLY && residual > 2 * least);
      least = Math.min(least, residual);
    } while (!converged && diagonal.size() < maxSteps);
    Recurrence second = new Recurrence();
    best = new double[best.length];
    for (double part : leading.vector()) {
      addMultiple(best, part, second.current);
      second.step();
    }
    return converged;
  }

  double[] best() {
    return best;
  }

  /** The three-term recurrence, from the best vector so far. */
  private final class Recurrence {
    double[] current = best.clone();
    double length = length(current);
    private double[] previous = new double[current.length];
    private double[] next = new double[current.length];

    Recurrence() {
      divide(current, length);
    }

    /** Returns the entry on the diagonal, and leaves the one beside it in {@link #length}. */
    @CanIgnoreReturnValue
    double step() {
      graph.sumNeighbours(current, next, listed);
      addMultiple(next, -length, previous);
      double along = graph.dot(next, current);
      addMultiple(next, -along, current);
      length = length(next);
      divide(next, length);
      double[] spare = previous;
      previous = current;
      current = next;
      next = spare;
      return along;
    }
  }

  /** The length of Ax - λx for the estimate, as a part of λ. */
  private static double residual(Tridiagonal.Leading leading, double length) {
    return length * Math.abs(leading.vector()[leading.vector().length - 1]) / leading.value();
  }

  private static void divide(double[] vector, double divisor) {
    for (int node = 0; node < vector.length; node++) {
      vector[node] /= divisor;
    }
  }

  /** Builds one basis. Returns whether the best vector in it has converged. */
  private boolean improve() {
    List<double[]> basis = new ArrayList<>();
    DoubleArrayList diagonal = new DoubleArrayList();
    DoubleArrayList offDiagonal = new DoubleArrayList();
    double[] next = best;
    double length = length(next);
    while (true) {
      divide(next, length);
      basis.add(next);
      next = new double[next.length];
      graph.sumNeighbours(basis.get(basis.size() - 1), next, listed);
      // The last two vectors hold all but rounding errors, which the second pass removes.
      diagonal.add(
          removeParts(next, basis, Math.max(0, basis.size() - 2)) + removeParts(next, basis, 0));
      length = length(next);
      offDiagonal.add(length);
      Tridiagonal.Leading leading = Tridiagonal.leading(diagonal, offDiagonal);
      boolean converged = residual(leading, length) <= TOLERANCE;
      if (converged || basis.size() == MAX_BASIS) {
        best = new double[next.length];
        for (int i = 0; i < basis.size(); i++) {
          addMultiple(best, leading.vector()[i], basis.get(i));
        }
        return converged;
      }
    }
  }

  /**
   * Makes a vector orthogonal to the basis from {@code first} on. Returns its part along the last.
   */
  private double removeParts(double[] vector, List<double[]> basis, int first) {
    double along = 0;
    for (int i = first; i < basis.size(); i++) {
      along = graph.dot(vector, basis.get(i));
      addMultiple(vector, -along, basis.get(i));
    }
    return along;
  }

  private double length(double[] vector) {
    return Math.sqrt(graph.dot(vector, vector));
  }

  private static void addMultiple(double[] sum, double factor, double[] vector) {
    for (int node = 0; node < sum.length; node++) {
      sum[node] += factor * vector[node];
    }
  }
}
