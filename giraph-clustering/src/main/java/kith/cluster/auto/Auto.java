package kith.cluster.auto;

import java.io.IOException;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.leiden.Leiden;
import kith.cluster.lpa.LabelPropagation;
import kith.core.network.SizeCount;

/**
 * Label propagation, unless that puts over half of the linked customers, and over 100, in one
 * community. Then it is Leiden.
 *
 * @param wasLeiden whether the run that this one starts from chose Leiden. It then stays Leiden.
 */
public record Auto(LabelPropagation propagation, Leiden leiden, boolean wasLeiden)
    implements Algorithm {
  public static final String NAME = "auto";
  private static final int SMALL = 100;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String adviceIfNone() {
    return propagation.adviceIfNone();
  }

  /** Both keep the same of an edge, so they share their slices. */
  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return propagation.edgeValue(graph, probability, groupProbability);
  }

  static boolean isFlood(long largest, long linked) {
    return largest > SMALL && 2 * largest > linked;
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    if (wasLeiden) {
      return chosen(leiden.start(slice, graph, mail), leiden, "the previous run used it");
    }
    return propagation
        .rounds(slice, graph, mail)
        .then((rounds, sameGraph, laterMail) -> new FloodWatch(slice, rounds))
        .then((outcome, sameGraph, laterMail) ->
            outcome.flooded()
                ? afterFlood(slice, sameGraph, laterMail)
                : Numbering.ofConnected(slice)
                    .start(outcome.labels(), sameGraph, laterMail)
                    .then(
                        (found, lastGraph, lastMail) -> judge(found, slice, lastGraph, lastMail)));
  }

  private Phase<Memberships> judge(Memberships found, Slice slice, WorkerGraph graph, Mailbox mail)
      throws IOException {
    long linked = found.sizes().stream().mapToLong(SizeCount::members).sum();
    return !found.sizes().isEmpty() && isFlood(found.sizes().get(0).size(), linked)
        ? afterFlood(slice, graph, mail)
        : new Phase.Done<>(
            found.with(
                new Memberships.Choice(propagation.name(), "no community swallowed the network")));
  }

  /** An earlier run of label propagation is no start for Leiden. */
  private Phase<Memberships> afterFlood(Slice slice, WorkerGraph graph, Mailbox mail)
      throws IOException {
    return chosen(
        leiden.start(slice, null, graph, mail),
        leiden,
        "label propagation put over half of the linked customers in one community");
  }

  private static Phase<Memberships> chosen(
      Phase<Memberships> phases, Algorithm algorithm, String reason) {
    return phases.then((found, graph, mail) ->
        new Phase.Done<>(found.with(new Memberships.Choice(algorithm.name(), reason))));
  }
}
