package kith.cluster.attributes;

import java.io.IOException;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;

/** {@link AttributePropagation} without a swarm: each customer starts on a label of its own. */
public record Alpa(PropagationSettings settings) implements Algorithm {
  public static final String ADVICE =
      "Linked customers are no more alike than chance: try other attributes, or --algorithm lpa.";

  @Override
  public String name() {
    return "alpa";
  }

  @Override
  public String adviceIfNone() {
    return ADVICE;
  }

  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    return graph.unweighted(groupProbability);
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException {
    long[][] values = slice.attributeValues(graph);
    Assignments first = new Assignments();
    for (int index : slice.inCustomerOrder()) {
      if (values[index].length > 0) {
        first.add(slice.customer(index), slice.customer(index));
      }
    }
    return AttributePropagation.of(settings, slice, values)
        .start(first, graph, mail)
        .then(Numbering.of(slice));
  }
}
