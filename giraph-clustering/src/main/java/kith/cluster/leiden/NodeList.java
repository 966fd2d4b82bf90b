package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/** Collects the first level's nodes, in the order in which their first customers arrive. */
final class NodeList {
  /** A member of an earlier run moves only for a gain of this part of its strength. */
  private static final double INERTIA = 0.05;

  private final IntArrayList firstCustomers = new IntArrayList();
  private final IntArrayList groups = new IntArrayList();
  private final IntArrayList names = new IntArrayList();
  private final IntArrayList sizes = new IntArrayList();
  private final IntArrayList earlier = new IntArrayList();
  private final LongArrayList masses = new LongArrayList();
  private final LongArrayList inertia = new LongArrayList();
  private final BitSet awake = new BitSet();

  int count() {
    return names.size();
  }

  void add(int node, LinkedCustomer customer, long mass) {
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
   * changes. {@code nodeOf} has the node of each of the slice's indexes, and is renumbered to
   * match.
   */
  Phase<FirstLevel.Start> finish(
      Rules rules, Slice slice, int[] nodeOf, WorkerGraph graph, Mailbox mail) {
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
    Arrays.setAll(nodeOf, index -> placeOf[nodeOf[index]]);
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
        .then((level, sameGraph, laterMail) ->
            new Phase.Done<>(new FirstLevel.Start(rules, level, partition)));
  }
}
