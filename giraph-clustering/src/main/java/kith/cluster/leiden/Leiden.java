package kith.cluster.leiden;

import java.io.IOException;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.EarlierRun;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Tallies;
import org.jspecify.annotations.Nullable;

/**
 * The Leiden algorithm (Traag, Waltman and van Eck, 2019). It maximises the weight within
 * communities, less a penalty for each pair of their members: the product of their strengths for
 * modularity, and a constant for the Potts model. On each level nodes move between communities,
 * each community is refined into connected pieces, and those become the next level's nodes.
 * Refinement is greedy, as in Sahu's GVE-Leiden (2024).
 *
 * <p>A node's edges are in one slice. What there is once for each node, such as its community, is
 * in every slice, and moves are broadcast. Big keys stay the terms of a signed sum of cliques.
 *
 * <p>Cost: some passes over the ordinary edges and the terms, with a few supersteps for each.
 *
 * @param smallLevel a level of up to so many edge ends, or their like in holdings, is given whole
 *     to every slice, and then needs no supersteps
 * @param narrow as in label propagation
 */
public record Leiden(Objective objective, double resolution, long seed, long smallLevel, int narrow)
    implements Algorithm {
  public static final String NAME = "leiden";

  /** What is maximised. */
  public enum Objective {
    MODULARITY,
    CPM
  }

  public Leiden(Objective objective, double resolution, long seed) {
    this(objective, resolution, seed, 1 << 22, Tallies.NARROW);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String adviceIfNone() {
    return objective == Objective.CPM
        ? "With cpm, no edge is heavier than the resolution: try a --resolution well below 1."
        : "Try a lower --resolution.";
  }

  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return graph.weights().beyond(probability, groupProbability);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    return start(slice, graph.earlier(), graph, mail);
  }

  public Phase<Memberships> start(
      Slice slice, @Nullable EarlierRun earlier, WorkerGraph graph, Mailbox mail)
      throws IOException {
    FirstLevel first = new FirstLevel(this, slice, earlier, graph);
    return first
        .build(mail)
        .then((start, sameGraph, laterMail) ->
            new Iterations(start.rules(), start.level())
                .run(start.partition(), sameGraph, laterMail))
        .then((communities, sameGraph, laterMail) ->
            Numbering.ofConnected(slice).start(first.byIndex(communities), sameGraph, laterMail))
        .then((found, sameGraph, laterMail) -> new Phase.Done<>(found.with(first.strengths())));
  }
}
