package kith.profile.centrality;

import static java.util.Objects.requireNonNull;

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

  private EigenvectorCentrality() {}

  /** The centrality of one vertex of each node. */
  static double[] of(TwinGraph graph, double[] degrees) {
    Lanczos lanczos = new Lanczos(graph, degrees);
    double[] found = lanczos.solve(PATIENCE);
    found = found != null ? found : InverseIteration.solve(graph);
    double[] vector = found != null ? found : requireNonNull(lanczos.solve(Integer.MAX_VALUE));
    double largest = Doubles.max(vector);
    Arrays.setAll(vector, node -> vector[node] < NOISE * largest ? 0 : vector[node] / largest);
    return vector;
  }
}
