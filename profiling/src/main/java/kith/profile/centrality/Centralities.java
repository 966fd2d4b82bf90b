package kith.profile.centrality;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import kith.profile.graph.CliqueGraph;
import kith.profile.graph.TwinGraph;
import org.jspecify.annotations.Nullable;

/**
 * The work of measuring one connected community, cut into pieces that can run in any order and
 * place. The cut depends on the graph alone, so the sums come out the same to the last bit wherever
 * they run.
 */
public final class Centralities implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int EIGENVECTOR = 0;
  private static final int PAGERANK = 1;
  private static final int FIRST_SHARE = 2;

  /** The steps of a share of the searches: a fraction of a second. */
  private static final double SHARE_WORK = 1e8;

  private static final int MAX_SHARES = 64;

  /** About how many passes over the graph the two spectral measures take. */
  private static final int SPECTRAL_PASSES = 60;

  private final TwinGraph twins;
  private final double[] degrees;
  private final ShortestPaths paths;
  private final int shares;

  public Centralities(CliqueGraph graph, PathBudget budget) {
    twins = new TwinGraph(graph);
    degrees = twins.degrees();
    paths = new ShortestPaths(graph, budget);
    shares =
        (int) Math.min(Math.min(MAX_SHARES, paths.usefulShares()), paths.work() / SHARE_WORK + 1);
  }

  /** The measures, if they have a closed form. */
  public static @Nullable Measures atAGlance(CliqueGraph graph) {
    return graph.isPlainlyComplete() ? Measures.ofClique(graph.size()) : null;
  }

  /** About how many steps all pieces take. */
  public double work() {
    return paths.work() + (double) SPECTRAL_PASSES * twins.passCost();
  }

  public int pieces() {
    return FIRST_SHARE + shares;
  }

  /** Computes one piece. */
  public double[] compute(int piece) {
    return switch (piece) {
      case EIGENVECTOR -> EigenvectorCentrality.of(twins, degrees);
      case PAGERANK -> PageRank.of(twins, degrees);
      default -> paths.search(piece - FIRST_SHARE, shares);
    };
  }

  /** Puts the pieces together. It asks for each once, in order. */
  public Measures combine(IntFunction<double[]> pieces) {
    double[] eigenvector = pieces.apply(EIGENVECTOR);
    double[] pagerank = byVertex(pieces.apply(PAGERANK));
    double[] sums = pieces.apply(FIRST_SHARE);
    for (int share = 1; share < shares; share++) {
      ShortestPaths.add(pieces.apply(FIRST_SHARE + share), sums);
    }
    ShortestPaths.Result result = paths.finish(sums);
    int[] vertexDegrees = new int[twins.vertices()];
    Arrays.setAll(vertexDegrees, vertex -> (int) degrees[twins.nodeOf(vertex)]);
    return new Measures(
        vertexDegrees,
        result.closeness(),
        result.betweenness(),
        byVertex(eigenvector),
        pagerank,
        result.diameter(),
        paths.isExact() && EigenvectorCentrality.hasConverged(eigenvector));
  }

  public Measures computeAll() {
    return combine(piece -> compute(piece));
  }

  private double[] byVertex(double[] byNode) {
    double[] values = new double[twins.vertices()];
    Arrays.setAll(values, vertex -> byNode[twins.nodeOf(vertex)]);
    return values;
  }
}
