package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.engine.Channel;
import kith.cluster.engine.EarlierRun;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes of the linked customers. Members of one group that have no ordinary edge are together
 * in every best partition, if they gain by it at all. So they become one node.
 */
final class FirstLevel implements Serializable {
  private static final long serialVersionUID = 1;

  /** A member of an earlier run moves only for a gain of this part of its strength. */
  private static final double INERTIA = 0.05;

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
      Customer.send(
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

  private Phase<Start> assemble(int shift, WorkerGraph graph, Mailbox mail) throws IOException {

    long total = 0;
    for (Customer customer = new Customer(mail); customer.next(); ) {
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
    Builder nodes = new Builder();
    int[] ofCustomer = new int[graph.parts().customers()];
    Long2IntOpenHashMap twins = new Long2IntOpenHashMap();
    for (Customer customer = new Customer(mail); customer.next(); ) {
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
    return nodes.finish(rules, ofCustomer, graph, mail);
  }

  /** The nodes in the order of their first customers' arrival. */
  private final class Builder {
    final IntArrayList firstCustomers = new IntArrayList();
    final IntArrayList groups = new IntArrayList();
    final IntArrayList names = new IntArrayList();
    final IntArrayList sizes = new IntArrayList();
    final IntArrayList earlier = new IntArrayList();
    final LongArrayList masses = new LongArrayList();
    final LongArrayList inertia = new LongArrayList();
    final BitSet awake = new BitSet();

    int count() {
      return names.size();
    }

    void add(int node, Customer customer, long mass) {
      if (node == count()) {
        firstCustomers.add(customer.number);
        groups.add(customer.group);
        names.add(customer.name);
        earlier.add(customer.earlier);
        sizes.add(0);
        masses.add(0);
        inertia.add(0);
      }
      sizes.elements()[node]++;
      masses.elements()[node] += mass;
      inertia.elements()[node] += customer.earlier > 0 ? (long) (INERTIA * customer.strength) : 0;
      if (customer.changed) {
        awake.set(node);
      }
    }

    /**
     * Puts the nodes in the order of their groups, and then customers, which no cut into slices
     * changes.
     */
    Phase<Start> finish(Rules rules, int[] ofCustomer, WorkerGraph graph, Mailbox mail)
        throws IOException {
      int[] order =
          IntLists.positions(
                  graph.groups().count() + 1,
                  IntArrayList.toList(groups.intStream().map(group -> group + 1)))
              .values();
      int[] placeOf = new int[order.length];
      Cells cells = graph.cells().get();
      IntLists.Builder held = new IntLists.Builder();
      IntArrayList members = new IntArrayList();
      int[] rowOf = new int[order.length];
      long[] selfWeights = new long[slice.size()];
      int[] labels = new int[order.length];
      BitSet woken = new BitSet();
      Int2IntOpenHashMap firstOfCommunity = new Int2IntOpenHashMap();
      for (int node = 0; node < order.length; node++) {
        int arrived = order[node];
        int group = groups.getInt(arrived);
        int size = sizes.getInt(arrived);
        int first = firstCustomers.getInt(arrived);
        placeOf[arrived] = node;
        rowOf[node] = slice.owns(first) ? slice.indexOf(first) : -1;
        if (group != Groups.NONE) {
          cells.forEachCell(
              group,
              cell -> {
                held.add(cell);
                members.add(size);
              });
          if (rowOf[node] >= 0) {
            selfWeights[rowOf[node]] = (cells.inner(group) >> rules.shift()) * size * size;
          }
        }
        held.endList();
        labels[node] = node;
        if (earlier.getInt(arrived) > 0) {
          firstOfCommunity.putIfAbsent(earlier.getInt(arrived), node);
          labels[node] = firstOfCommunity.get(earlier.getInt(arrived));
        }
        woken.set(node, awake.get(arrived));
      }
      Arrays.setAll(nodeOf, index -> placeOf[ofCustomer[slice.customer(index)]]);
      Nodes nodes =
          new Nodes(
              Arrays.stream(order).map(names::getInt).toArray(),
              Arrays.stream(order).mapToLong(masses::getLong).toArray(),
              Arrays.stream(order).mapToLong(inertia::getLong).toArray(),
              held.build(),
              members.toIntArray());
      Partition partition = new Partition(labels, woken, 0);
      return new Level(
              nodes,
              false,
              rowOf,
              slice.neighbours().lookUp(slice.size(), nodeOf),
              slice.values(),
              rules.shift(),
              selfWeights)
          .shareIfSmall(rules, mail)
          .then(
              (level, sameGraph, laterMail) ->
                  new Phase.Done<>(new Start(rules, level, partition)));
    }
  }

  /** The nodes' communities as those of the slice's customers and ghosts. */
  int[] byIndex(int[] communities) {
    return Arrays.stream(nodeOf).map(node -> communities[node]).toArray();
  }

  Memberships.Strengths strengths() {
    return new Memberships.Strengths(
        identities, Arrays.stream(strengths).mapToDouble(strength -> strength / one).toArray());
  }

  /** A linked customer, for every slice. {@code loose} says that it has no ordinary edge. */
  private static final class Customer extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Customer.class);

    int number;
    int group;
    int name;
    long strength;
    int earlier;
    boolean loose;
    boolean changed;

    Customer(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(
        Mailbox mail,
        int number,
        int group,
        int name,
        long strength,
        int earlier,
        boolean loose,
        boolean changed) {
      mail.toAll(CHANNEL)
          .putInt(number)
          .putSmall(group + 1)
          .putInt(name)
          .putLong(strength)
          .putSmall(earlier)
          .putFlag(loose)
          .putFlag(changed);
    }

    @Override
    protected void read(Unpacker in) {
      number = in.getInt();
      group = in.getSmall() - 1;
      name = in.getInt();
      strength = in.getLong();
      earlier = in.getSmall();
      loose = in.getFlag();
      changed = in.getFlag();
    }
  }
}
