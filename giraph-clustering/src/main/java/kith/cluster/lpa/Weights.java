package kith.cluster.lpa;

import kith.cluster.bsp.World;

/** Probabilities as integers, whose sums do not depend on the order in which they are added. */
final class Weights {
  private final World world;
  private final double scale;

  Weights(World world) {
    this.world = world;
    // As fine as it can be while an edge to every customer still fits in a long.
    int customerBits = Integer.SIZE - Integer.numberOfLeadingZeros(world.parts().customers());
    this.scale = (double) (1L << Math.min(52, 62 - customerBits));
  }

  /** At least what one key of this probability can add to any edge's weight. */
  double bound(double probability) {
    return probability * scale + 2;
  }

  /** 0 for a probability that is not kept. */
  long of(double probability) {
    return world.kept(probability) ? Math.max(1, (long) (probability * scale)) : 0;
  }
}
