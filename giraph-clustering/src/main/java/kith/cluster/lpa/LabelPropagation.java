package kith.cluster.lpa;

import kith.cluster.components.Components;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;

/**
 * Weighted label propagation (Raghavan, Albert and Kumara, 2007). Each customer u takes the label L
 * that maximises the sum of p(u, v) over its neighbours v that hold L. It ends only when every
 * customer holds such a label. Labels that fell apart are then split, which keeps that true.
 *
 * <p>Cost: a round is one superstep, and at most one pass over the ordinary edges and the group
 * edges. Real networks take some tens of rounds, and the later ones look at few customers.
 */
public record LabelPropagation(long seed) implements Algorithm {
  @Override
  public String name() {
    return "lpa";
  }

  @Override
  public String adviceIfNone() {
    return "Every kept edge makes a community: try a lower --min-probability.";
  }

  /** What the edge adds to the weight that the two groups already have. */
  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    IntegerWeights weights = new IntegerWeights(graph);
    return weights.of(probability) - weights.of(groupProbability);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) {
    return new PropagationRounds(graph, slice, seed, mail)
        .then((labels, sameGraph, laterMail) -> Components.split(slice, labels, laterMail))
        .then(Numbering.of(slice));
  }
}
