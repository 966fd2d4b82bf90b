package kith.cluster.lpa;

import kith.cluster.engine.WorkerGraph;

/** Probabilities as integers, whose sums do not depend on the order in which they are added. */
final class IntegerWeights {
  private final WorkerGraph graph;
  private final double scale;

  IntegerWeights(WorkerGraph graph) {
    this.graph = graph;
    // As fine as it can be while an edge to every customer still fits in a long.
    int customerBits = Integer.SIZE - Integer.numberOfLeadingZeros(graph.parts().customers());
    this.scale = (double) (1L << Math.min(52, 62 - customerBits));
  }

  /** At least what one key of this probability can add to any edge's weight. */
  double bound(double probability) {
    return probability * scale + 2;
  }

  /** 0 for a probability that is not kept. */
  long of(double probability) {
    return graph.kept(probability) ? Math.max(1, (long) (probability * scale)) : 0;
  }
}
