package kith.cluster.lpa;

import kith.cluster.bsp.Algorithm;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;

/**
 * Weighted label propagation (Raghavan, Albert and Kumara, 2007). It ends only when every customer
 * holds a label of the greatest total weight among its neighbours. Labels that fell apart are then
 * split, which keeps that true.
 */
public record LabelPropagation(long seed) implements Algorithm {
  @Override
  public String name() {
    return "lpa";
  }

  /** What the edge adds to the weight that the two groups already have. */
  @Override
  public long edgeValue(World world, double probability, double groupProbability) {
    Weights weights = new Weights(world);
    return weights.of(probability) - weights.of(groupProbability);
  }

  @Override
  public Phase start(World world, Slice slice, Post post) {
    return new Voting(world, slice, seed, post);
  }
}
