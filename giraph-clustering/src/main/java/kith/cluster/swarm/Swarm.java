package kith.cluster.swarm;

import java.io.IOException;
import kith.cluster.bsp.Algorithm;
import kith.cluster.bsp.Master;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;

/**
 * Overlapping communities of linked customers with similar attributes, by particle swarms (PSOC and
 * PPSOC). Particles that meet and are alike write down what they share as a similarity string; the
 * master numbers the strings; and {@link kith.cluster.segments.Settling} grows communities from
 * them. docs/algorithms.md has the reading of the paper that this follows.
 *
 * @param migrates PPSOC if so, else PSOC
 * @param islands 0 for {@link #usualIslands}
 * @param interval the iterations between two exchanges with the master
 * @param influence the radius within which particles meet
 * @param meetings the most particles that one meets in an iteration
 * @param threshold the similarity at which two particles are alike; also {@link
 *     kith.cluster.segments.Rules#threshold}
 * @param migrationThreshold particles that have met nobody this similar migrate
 * @param overlap the most communities of one customer
 */
public record Swarm(
    boolean migrates,
    long seed,
    int islands,
    int iterations,
    int interval,
    Motion motion,
    double maxVelocity,
    double influence,
    int meetings,
    double threshold,
    double migrationThreshold,
    int overlap)
    implements Algorithm {
  private static final int CUSTOMERS_PER_ISLAND = 250_000;

  /** One to every 250,000 customers, and at least four. */
  public static int usualIslands(int customers) {
    return Math.max(4, customers / CUSTOMERS_PER_ISLAND);
  }

  @Override
  public String name() {
    return migrates ? "ppsoc" : "psoc";
  }

  /** Weights play no part, so an edge that big keys already make is not needed. */
  @Override
  public long edgeValue(World world, double probability, double groupProbability) {
    return world.kept(groupProbability) ? 0 : 1;
  }

  @Override
  public Master master() {
    return new SwarmMaster(this);
  }

  @Override
  public Phase start(World world, Slice slice, Post post) throws IOException {

    return new Flying(
        this, islands > 0 ? islands : usualIslands(world.parts().customers()), world, slice, post);
  }
}
