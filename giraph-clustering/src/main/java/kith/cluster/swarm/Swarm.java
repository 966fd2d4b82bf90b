package kith.cluster.swarm;

import java.io.IOException;
import java.util.Arrays;
import kith.cluster.attributes.Alpa;
import kith.cluster.attributes.AttributePropagation;
import kith.cluster.attributes.PropagationSettings;
import kith.cluster.components.Components;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.GhostUpdate;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Master;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;

/**
 * Overlapping communities of linked customers with similar attributes, by particle swarms (PSOC and
 * PPSOC). Particles that meet and are alike write down what they share as a similarity string; the
 * master numbers the strings; and either {@link AttributePropagation} grows communities from them,
 * or the connected holders of each string are one. Two particles are alike if Dice's index, 2 |A
 * and B| / (|A| + |B|), of their values reaches the threshold. docs/algorithms.md has the reading
 * of the paper that this follows.
 *
 * <p>Cost: iterations times meetings for each customer, whatever its degree, and then that of the
 * propagation.
 *
 * @param migrates PPSOC if so, else PSOC
 * @param refines whether the propagation follows. If not, the swarm has all the work; see {@link
 *     StringSearch}.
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
    boolean refines,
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
    return refines
        ? Alpa.ADVICE
        : "No linked customers found one string: try a lower --similarity, or more --iterations.";
  }

  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return graph.unweighted(groupProbability);
  }

  @Override
  public Master master() {
    return new SwarmMaster(this);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    long[][] values = slice.attributeValues(graph);
    SwarmFlight flight =
        new SwarmFlight(
            this,
            islands > 0 ? islands : usualIslands(graph.parts().customers()),
            graph,
            slice,
            values,
            mail);
    return refines
        ? flight
            .then(
                AttributePropagation.of(
                    new PropagationSettings(seed, threshold, overlap), slice, values))
            .then(Numbering.of(slice))
        : flight
            .then((strings, sameGraph, laterMail) -> shareWithGhosts(slice, strings, laterMail))
            .then(Numbering.ofConnected(slice));
  }

  /** How many of the best strings are passed between the islands while they fly. */
  int sharedStrings() {
    return refines ? 16 : 5000;
  }

  private static Phase<int[]> shareWithGhosts(Slice slice, Assignments strings, Mailbox mail) {
    int[] labels = new int[slice.sizeWithGhosts()];
    Arrays.fill(labels, Components.NO_CLASS);
    for (int i = 0; i < strings.size(); i++) {
      int index = slice.indexOf(strings.customer(i));
      labels[index] = strings.label(i);
      slice.publish(mail, index, labels[index]);
    }
    return (graph, nextMail) -> {
      for (GhostUpdate ghost = new GhostUpdate(nextMail); ghost.next(); ) {
        labels[slice.indexOf(ghost.customer)] = ghost.label;
      }
      return new Phase.Done<>(labels);
    };
  }
}
