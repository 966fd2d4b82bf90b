package kith.cluster.lpa;

import java.io.IOException;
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
 * <p>Cost: a round is one superstep, or two where groups have owners, and at most one pass over the
 * ordinary edges and the terms of the big keys. Real networks take some tens of rounds, and the
 * later ones look at few customers.
 *
 * @param narrow the most labels under one key that are all visited for each of its holders
 */
public record LabelPropagation(long seed, int narrow) implements Algorithm {
  public static final String NAME = "lpa";

  public LabelPropagation(long seed) {
    this(seed, Tallies.NARROW);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String adviceIfNone() {
    return "Every kept edge makes a community: try a lower --min-probability.";
  }

  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return graph.weights().beyond(probability, groupProbability);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    return rounds(slice, graph, mail)
        .then((rounds, sameGraph, laterMail) -> rounds)
        .then(Numbering.ofConnected(slice));
  }

  /** The first phase, whose result is the second. */
  public Phase<PropagationRounds> rounds(Slice slice, WorkerGraph graph, Mailbox mail)
      throws IOException {
    return StartingLabels.choose(slice, graph, mail)
        .then((start, sameGraph, laterMail) ->
            new Phase.Done<>(
                new PropagationRounds(
                    slice, start, new GroupTallies(slice, sameGraph, narrow), seed)));
  }
}
