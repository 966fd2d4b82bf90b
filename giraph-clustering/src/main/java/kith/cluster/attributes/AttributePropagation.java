package kith.cluster.attributes;

import kith.cluster.components.Components;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;

/**
 * Label propagation that heeds attributes. It turns first labels into connected, overlapping
 * communities of alike customers. A customer takes the neighbouring community C with the greatest
 * likeness(C)^k * links(C) * credit(C); {@link CommunityChooser} has the terms, and k is the {@link
 * Pass}'s. The method is Kith's own, and docs/algorithms.md gives its reasons.
 *
 * <p>Cost: at most 56 rounds of two supersteps, each one pass over the ordinary edges. A clique of
 * big keys costs each member a few look-ups, however large it is.
 */
public final class AttributePropagation {
  private AttributePropagation() {}

  /**
   * The phases from first labels, none negative, to each customer's communities by rising customer.
   *
   * @param values each own customer's attribute values, by index
   */
  public static Phase.Next<Assignments, Assignments> of(
      PropagationSettings settings, Slice slice, long[][] values) {
    return (first, graph, mail) ->
        Population.count(values, mail)
            .then((population, sameGraph, laterMail) ->
                passes(
                    settings,
                    new SliceAttributes(slice, values, population),
                    first,
                    sameGraph,
                    laterMail));
  }

  private static Phase<Assignments> passes(
      PropagationSettings settings,
      SliceAttributes customers,
      Assignments first,
      WorkerGraph graph,
      Mailbox mail) {
    return new PassRounds(settings, customers, Pass.FORMING, first, graph, mail)
        .then(splitAndStart(settings, customers, Pass.SORTING))
        .then(splitAndStart(settings, customers, Pass.GROWING))
        .then((state, sameGraph, laterMail) ->
            new Phase.Done<>(overlap(settings, customers, state, sameGraph, laterMail)));
  }

  /** Splits each label into its connected sets, and starts the next pass with those. */
  private static Phase.Next<LabelState, LabelState> splitAndStart(
      PropagationSettings settings, SliceAttributes customers, Pass pass) {
    return (state, graph, mail) ->
        Components.split(customers.slice(), state.labels(), mail)
            .then(Numbering.of(customers.slice()))
            .then((sets, sameGraph, laterMail) ->
                new PassRounds(
                    settings, customers, pass, sets.communities(), sameGraph, laterMail));
  }

  /** Adds each member's further communities. It has a link into each, so those stay connected. */
  private static Assignments overlap(
      PropagationSettings settings,
      SliceAttributes customers,
      LabelState state,
      WorkerGraph graph,
      Mailbox mail) {
    Slice slice = customers.slice();
    CommunityChooser chooser =
        new CommunityChooser(graph, customers, state, settings, Pass.GROWING);
    Assignments memberships = new Assignments();
    for (int index : slice.inCustomerOrder()) {
      if (state.labels()[index] != LabelState.NONE) {
        for (int label : chooser.all(index).toIntArray()) {
          memberships.add(slice.customer(index), label);
        }
      }
    }
    mail.countOperations(chooser.comparisons());
    return memberships;
  }
}
