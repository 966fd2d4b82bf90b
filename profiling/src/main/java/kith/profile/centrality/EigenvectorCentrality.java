package kith.profile.centrality;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import kith.profile.graph.TwinGraph;

/**
 * Eigenvector centrality (Bonacich, 1972): the x with Ax = λx for the largest λ of the adjacency
 * matrix A, scaled so that its largest entry is 1. {@link Lanczos} solves most graphs, and {@link
 * InverseIteration} the long, thin ones.
 */
final class EigenvectorCentrality {
  /** A graph on which Lanczos needs more restarts than this is likely long and thin. */
  private static final int PATIENCE = 3;

  /** Below this an entry is rounding noise. */
  private static final double NOISE = 1e-13;

  /**
   * A square lattice takes a few for each node of its side. The limit keeps the time linear on any
   * graph.
   */
  private static final int MAX_STEPS = 10_000;

  private EigenvectorCentrality() {}

  static boolean hasConverged(double[] result) {
    return result[result.length - 1] == 1;
  }

  /** The centrality of one vertex of each node, followed by whether it {@link #hasConverged}. */
  static double[] of(TwinGraph graph, double[] degrees) {
    Lanczos lanczos = new Lanczos(graph, degrees);
    double[] found = lanczos.solve(PATIENCE);
    found = found != null ? found : InverseIteration.solve(graph);
    boolean converged = found != null || lanczos.recur(MAX_STEPS);
    double[] vector = Arrays.copyOf(found != null ? found : lanczos.best(), graph.size() + 1);
    double largest = Doubles.max(vector);
    Arrays.setAll(vector, node -> vector[node] < NOISE * largest ? 0 : vector[node] / largest);
    vector[graph.size()] = converged ? 1 : 0;
    return vector;
  }
}
