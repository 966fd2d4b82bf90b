package kith.profile.measure;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import kith.profile.graph.TwinGraph;

/** The leading eigenvector of the adjacency matrix, scaled so that its largest entry is 1. */
final class EigenvectorCentrality {
  /** A graph on which Lanczos needs more restarts than this is likely long and thin. */
  private static final int PATIENCE = 3;

  /** Below this an entry is rounding noise. */
  private static final double NOISE = 1e-13;

  private EigenvectorCentrality() {}

  /** The centrality of one vertex of each node. */
  static double[] of(TwinGraph graph, double[] degrees, Runnable heartbeat) {
    Lanczos lanczos = new Lanczos(graph, degrees, heartbeat);
    double[] found = lanczos.solve(PATIENCE);
    found = found != null ? found : InverseIteration.solve(graph, heartbeat);
    double[] vector = found != null ? found : requireNonNull(lanczos.solve(Integer.MAX_VALUE));
    double largest = Doubles.max(vector);
    Arrays.setAll(vector, node -> vector[node] < NOISE * largest ? 0 : vector[node] / largest);
    return vector;
  }
}
