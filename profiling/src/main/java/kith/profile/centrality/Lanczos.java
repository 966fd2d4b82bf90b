package kith.profile.centrality;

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
  private static final int MAX_BASIS = 60;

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

  /** Builds one basis. Returns whether the best vector in it has converged. */
  private boolean improve() {
    List<double[]> basis = new ArrayList<>();
    DoubleArrayList diagonal = new DoubleArrayList();
    DoubleArrayList offDiagonal = new DoubleArrayList();
    double[] next = best;
    double length = length(next);
    while (true) {
      for (int node = 0; node < next.length; node++) {
        next[node] /= length;
      }
      basis.add(next);
      next = new double[next.length];
      graph.sumNeighbours(basis.get(basis.size() - 1), next, listed);
      // The last two vectors hold all but rounding errors, which the second pass removes.
      diagonal.add(
          removeParts(next, basis, Math.max(0, basis.size() - 2)) + removeParts(next, basis, 0));
      length = length(next);
      offDiagonal.add(length);
      Tridiagonal.Leading leading = Tridiagonal.leading(diagonal, offDiagonal);
      boolean converged =
          length * leading.vector()[basis.size() - 1] <= TOLERANCE * leading.value();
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
