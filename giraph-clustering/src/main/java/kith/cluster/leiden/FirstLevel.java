package kith.cluster.leiden;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.engine.EarlierRun;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes of the linked customers. Members of one group that have no ordinary edge are together
 * in every best partition, if they gain by it at all. So they become one node.
 */
final class FirstLevel implements Serializable {
  private static final long serialVersionUID = 1;

  /** A strength that differs by less than this part of it has not changed. */
  private static final double SAME = 1e-9;

  /** The slices add up their strengths without so many of the last bits. */
  private static final int COARSE = 24;

  private enum Sum {
    STRENGTH
  }

  private final Leiden settings;
  private final Slice slice;

  // By own index.
  private final long[] identities;
  private final long[] strengths;
  private final int[] earlierCommunities;
  private final BitSet changed = new BitSet();

  private final double one;

  /** By index, ghosts too. */
  private final int[] nodeOf;

  record Start(Rules rules, Level level, Partition partition) {}

  FirstLevel(Leiden settings, Slice slice, @Nullable EarlierRun earlierRun, WorkerGraph graph)
      throws IOException {

    this.settings = settings;
    this.slice = slice;
    one = graph.weights().one();
    long[] ofPart = graph.reader().identities(slice.part());
    EarlierRun.Part earlier = earlierRun == null ? null : earlierRun.read(slice.part());
    identities = new long[slice.size()];
    strengths = new long[slice.size()];
    earlierCommunities = new int[slice.size()];
    nodeOf = new int[slice.sizeWithGhosts()];
    Cells cells = graph.cells().get();
    for (int index = 0; index < slice.size(); index++) {
      int place = slice.place(index);
      identities[index] = ofPart[place];
      strengths[index] =
          slice.sumOfValues(index)
              + (slice.group(index) == Groups.NONE ? 0 : cells.strength(slice.group(index)));
      earlierCommunities[index] = earlier == null ? 0 : earlier.communities()[place];
      double now = strengths[index] / one;
      changed.set(
          index, earlier == null || Math.abs(earlier.strengths()[place] - now) > SAME * now);
    }
  }

  /** Takes three supersteps, and more if the level is small. */
  Phase<Start> build(Mailbox mail) {
    mail.add(
        Sum.STRENGTH, Arrays.stream(strengths).map(strength -> (strength >> COARSE) + 1).sum());
    return (graph, nextMail) -> {
      int bits = Long.SIZE - Long.numberOfLeadingZeros(nextMail.total(Sum.STRENGTH));
      int shift = Math.max(0, bits + COARSE - 61);
      announce(shift, nextMail);
      return (sameGraph, lastMail) -> assemble(shift, sameGraph, lastMail);
    };
  }

  private void announce(int shift, Mailbox mail) {
    for (int index = 0; index < slice.size(); index++) {
      LinkedCustomer.send(
          mail,
          slice.customer(index),
          slice.group(index),
          (int) identities[index],
          Math.max(1, strengths[index] >> shift),
          earlierCommunities[index],
          slice.neighbours().size(index) == 0,
          changed.get(index));
    }
  }

  private Phase<Start> assemble(int shift, WorkerGraph graph, Mailbox mail) {

    long total = 0;
    for (LinkedCustomer customer = new LinkedCustomer(mail); customer.next(); ) {
      total += customer.strength;
    }
    boolean modularity = settings.objective() == Leiden.Objective.MODULARITY;
    Rules rules =
        new Rules(
            settings,
            settings.resolution() * (modularity ? 1.0 / total : Math.scalb(one, -shift)),
            total,
            shift);

    Cells cells = graph.cells().get();
    NodeList nodes = new NodeList();
    int[] ofCustomer = new int[graph.parts().customers()];
    Long2IntOpenHashMap twins = new Long2IntOpenHashMap();
    for (LinkedCustomer customer = new LinkedCustomer(mail); customer.next(); ) {
      long mass = modularity ? customer.strength : 1;
      int node = nodes.count();
      if (customer.loose
          && (cells.inner(customer.group) >> shift) > rules.penalty() * mass * mass) {
        long key = (long) customer.earlier << 32 | customer.group;
        node = twins.getOrDefault(key, node);
        if (node == nodes.count()) {
          twins.put(key, node);
        }
      }
      nodes.add(node, customer, mass);
      ofCustomer[customer.number] = node;
    }
    Arrays.setAll(nodeOf, index -> ofCustomer[slice.customer(index)]);
    return nodes.finish(rules, slice, nodeOf, graph, mail);
  }

  /** The nodes' communities as those of the slice's customers and ghosts. */
  int[] byIndex(int[] communities) {
    return Arrays.stream(nodeOf).map(node -> communities[node]).toArray();
  }

  Memberships.Strengths strengths() {
    return new Memberships.Strengths(
        identities, Arrays.stream(strengths).mapToDouble(strength -> strength / one).toArray());
  }
}
