package kith.cluster.lpa;

import kith.cluster.components.Components;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Tallies;

/**
 * Weighted label propagation (Raghavan, Albert and Kumara, 2007). Each customer u takes the label L
 * that maximises the sum of p(u, v) over its neighbours v that hold L. It ends only when every
 * customer holds such a label. Labels that fell apart are then split, which keeps that true.
 *
 * <p>Cost: a round is one superstep, and at most one pass over the ordinary edges and the terms of
 * the big keys. Real networks take some tens of rounds, and the later ones look at few customers.
 *
 * @param narrow the most labels under one key that are all visited for each of its holders
 */
public record LabelPropagation(long seed, int narrow) implements Algorithm {
  public LabelPropagation(long seed) {
    this(seed, Tallies.NARROW);
  }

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
    return graph.weights().of(probability) - graph.weights().of(groupProbability);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) {
    return StartingLabels.choose(slice, mail)
        .then(
            (start, sameGraph, laterMail) ->
                new PropagationRounds(slice, start, new GroupTallies(sameGraph, narrow), seed))
        .then((labels, sameGraph, laterMail) -> Components.split(slice, labels, laterMail))
        .then(Numbering.of(slice));
  }
}
