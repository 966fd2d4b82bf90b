package kith.cluster.swarm;

import java.io.IOException;
import java.util.Arrays;
import kith.cluster.attributes.AttributePropagation;
import kith.cluster.attributes.PropagationSettings;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Master;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;

/**
 * Overlapping communities of linked customers with similar attributes, by particle swarms (PSOC and
 * PPSOC). Particles that meet and are alike write down what they share as a similarity string; the
 * master numbers the strings; and {@link AttributePropagation} grows communities from them. Two
 * particles are alike if Dice's index, 2 |A and B| / (|A| + |B|), of their values reaches the
 * threshold. docs/algorithms.md has the reading of the paper that this follows.
 *
 * <p>Cost: iterations times meetings for each customer, whatever its degree, and then that of the
 * propagation.
 *
 * @param migrates PPSOC if so, else PSOC
 * @param islands 0 for {@link #usualIslands}
 * @param interval the iterations between two exchanges with the master
 * @param influence the radius within which particles meet
 * @param meetings the most particles that one meets in an iteration
 * @param threshold the similarity at which two particles are alike; also {@link
 *     PropagationSettings#threshold}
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

  @Override
  public String adviceIfNone() {
    return "Linked customers are no more alike than chance: try other attributes, or --algorithm lpa.";
  }

  /** Weights play no part, so an edge that big keys already make is not needed. */
  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return graph.kept(groupProbability) ? 0 : 1;
  }

  @Override
  public Master master() {
    return new SwarmMaster(this);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    long[][] ofPart = graph.reader().values(slice.part());
    long[][] values = new long[slice.size()][];
    Arrays.setAll(
        values, index -> ofPart[slice.customer(index) - graph.parts().start(slice.part())]);
    return new SwarmFlight(
            this,
            islands > 0 ? islands : usualIslands(graph.parts().customers()),
            graph,
            slice,
            values,
            mail)
        .then(
            AttributePropagation.of(
                new PropagationSettings(seed, threshold, overlap), slice, values))
        .then(Numbering.of(slice));
  }
}
