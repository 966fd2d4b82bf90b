package kith.cluster.engine;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * The first phase. An edge is stored at one end, so each slice passes its edges to the other ends.
 */
record Loading(Algorithm algorithm, int part) implements Phase<Slice> {
  @Override
  public Phase<Slice> step(WorkerGraph graph, Mailbox mail) throws IOException {
    EdgeBuffer edges = new EdgeBuffer();
    long[] edgeEnds = {
      graph.groups().edgeEnds(graph.minProbability(), part, graph.parts().count())
    };
    graph
        .reader()
        .edges(
            part,
            (customer, other, probability, groupProbability) -> {
              if (!graph.kept(probability)) {
                return;
              }
              edgeEnds[0] += graph.kept(groupProbability) ? 0 : 2;
              long value = algorithm.edgeValue(graph, probability, groupProbability);
              if (value != 0) {
                edges.add(customer, other, value);
                int otherPart = graph.parts().of(other);
                if (otherPart != part) {
                  RemoteEdge.send(mail, otherPart, customer, other, value);
                }
              }
            });
    return (sameGraph, nextMail) -> {
      for (RemoteEdge edge = new RemoteEdge(nextMail); edge.next(); ) {
        edges.add(edge.customer, edge.other, edge.value);
      }
      return new Done<>(
          new Slice(sameGraph, part, sameGraph.reader().groupMembers(part), edges, edgeEnds[0]));
    };
  }

  /** An edge whose {@code other} end is the receiver's. */
  private static final class RemoteEdge extends WireRecord {
    private static final Channel CHANNEL = Channel.of(RemoteEdge.class);

    int customer;
    int other;
    long value;

    RemoteEdge(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int customer, int other, long value) {
      mail.to(slice, CHANNEL).putInt(customer).putInt(other).putRound(value);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      other = in.getInt();
      value = in.getRound();
    }
  }
}
