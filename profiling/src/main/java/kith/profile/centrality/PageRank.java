package kith.profile.centrality;

import java.util.Arrays;
import kith.profile.graph.TwinGraph;

/**
 * PageRank with damping d = 0.85. On an undirected graph it is p = Dx where (D - dA)x = (1 - d)/n.
 * That matrix is symmetric and, scaled by D, has a condition number under 13, so conjugate
 * gradients need a quarter of the steps of the power method. Each step costs one pass over the
 * edges (Brin and Page, 1998; Hestenes and Stiefel, 1952).
 */
final class PageRank {
  private static final double DAMPING = 0.85;
  private static final double TOLERANCE = 1e-12;

  private PageRank() {}

  /** The rank of one vertex of each node. */
  static double[] of(TwinGraph graph, double[] degrees) {
    int size = graph.size();
    TwinGraph.Listed listed = graph.new Listed();
    double[] solution = new double[size];
    double[] residual = new double[size];
    Arrays.fill(residual, (1 - DAMPING) / graph.vertices());
    double[] scaled = new double[size];
    Arrays.setAll(scaled, node -> residual[node] / degrees[node]);
    double[] direction = scaled.clone();
    double[] image = new double[size];
    double error = graph.dot(residual, scaled);
    for (double enough = error * TOLERANCE * TOLERANCE; error > enough; ) {
      graph.sumNeighbours(direction, image, listed);
      for (int node = 0; node < size; node++) {
        image[node] = degrees[node] * direction[node] - DAMPING * image[node];
      }
      double step = error / graph.dot(direction, image);
      for (int node = 0; node < size; node++) {
        solution[node] += step * direction[node];
        residual[node] -= step * image[node];
        scaled[node] = residual[node] / degrees[node];
      }
      double previous = error;
      error = graph.dot(residual, scaled);
      for (int node = 0; node < size; node++) {
        direction[node] = scaled[node] + error / previous * direction[node];
      }
    }
    Arrays.setAll(solution, node -> solution[node] * degrees[node]);
    return solution;
  }
}
