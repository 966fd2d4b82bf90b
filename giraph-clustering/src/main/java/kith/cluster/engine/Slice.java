package kith.cluster.engine;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.Parts;

/**
 * One part of the network as a graph over local indexes.
 *
 * <p>Indexes below {@link #size()} are this part's customers that have any kept edge, ordered by
 * group. The rest are ghosts: other slices' customers at the far end of an ordinary edge.
 */
public final class Slice implements Serializable {
  private static final long serialVersionUID = 1;

  private final int part;
  private final int first;
  private final int size;
  private final int[] customers;
  private final int[] groups;
  private final int[] ownIndexes;
  private final Int2IntOpenHashMap ghostIndexes = new Int2IntOpenHashMap();
  private final IntLists neighbours;
  private final long[] values;

  /** For each own customer, the other slices that have it as a ghost. */
  private final IntLists watchers;

  private final long edgeEnds;

  /**
   * @param groupOf the group of each customer of the part
   * @param ends both customers of each ordinary edge, at least one of them in this part
   * @param edgeValues what the algorithm keeps of each edge
   */
  Slice(
      WorkerGraph graph,
      int part,
      int[] groupOf,
      IntArrayList ends,
      LongArrayList edgeValues,
      long edgeEnds) {
    this.part = part;
    this.first = graph.parts().start(part);
    this.edgeEnds = edgeEnds;
    ownIndexes = new int[groupOf.length];
    IntArrayList numbers = linkedCustomers(graph, groupOf, ends);
    size = numbers.size();
    groups = new int[size];
    Arrays.fill(ownIndexes, -1);
    for (int index = 0; index < size; index++) {
      ownIndexes[numbers.getInt(index) - first] = index;
      groups[index] = groupOf[numbers.getInt(index) - first];
    }
    ghostIndexes.defaultReturnValue(-1);
    for (int i = 0; i < ends.size(); i++) {
      int index = indexOf(ends.getInt(i));
      if (index < 0) {
        index = numbers.size();
        numbers.add(ends.getInt(i));
        ghostIndexes.put(ends.getInt(i), index);
      }
      ends.set(i, index);
    }
    customers = numbers.toIntArray();
    IntLists endsAt = IntLists.positions(customers.length, ends);
    values = new long[endsAt.total()];
    Arrays.setAll(values, entry -> edgeValues.getLong(endsAt.at(entry) / 2));
    neighbours = endsAt.map(end -> ends.getInt(end ^ 1));
    watchers = findWatchers(graph.parts());
  }

  /** Also takes customers out of groups whose edges are all too light to keep. */
  private IntArrayList linkedCustomers(WorkerGraph graph, int[] groupOf, IntArrayList ends) {
    BitSet hasEdge = new BitSet(groupOf.length);
    for (int i = 0; i < ends.size(); i++) {
      if (owns(ends.getInt(i))) {
        hasEdge.set(ends.getInt(i) - first);
      }
    }
    IntArrayList linked = new IntArrayList();
    IntArrayList linkedGroups = new IntArrayList();
    for (int i = 0; i < groupOf.length; i++) {
      if (groupOf[i] != Groups.NONE && graph.cover().cliquesOfGroup().size(groupOf[i]) == 0) {
        groupOf[i] = Groups.NONE;
      }
      if (groupOf[i] != Groups.NONE || hasEdge.get(i)) {
        linked.add(first + i);
        linkedGroups.add(groupOf[i] + 1);
      }
    }
    IntLists byGroup = IntLists.of(graph.groups().count() + 1, linkedGroups, linked);
    Arrays.setAll(linked.elements(), i -> i < byGroup.total() ? byGroup.at(i) : 0);
    return linked;
  }

  private IntLists findWatchers(Parts parts) {
    IntLists.Builder lists = new IntLists.Builder();
    int[] lastSeen = new int[parts.count()];
    for (int index = 0; index < size; index++) {
      for (int i = neighbours.start(index); i < neighbours.end(index); i++) {
        if (neighbours.at(i) >= size) {
          int watcher = parts.of(customers[neighbours.at(i)]);
          if (lastSeen[watcher] != index + 1) {
            lastSeen[watcher] = index + 1;
            lists.add(watcher);
          }
        }
      }
      lists.endList();
    }
    return lists.build();
  }

  public int part() {
    return part;
  }

  /** The number of own customers. */
  public int size() {
    return size;
  }

  public int sizeWithGhosts() {
    return customers.length;
  }

  public int customer(int index) {
    return customers[index];
  }

  public int group(int index) {
    return groups[index];
  }

  /** The cliques of big keys that an own customer is in. */
  public int[] cliques(WorkerGraph graph, int index) {
    return groups[index] == Groups.NONE
        ? IntArrays.EMPTY_ARRAY
        : graph.cover().cliquesOfGroup().copy(groups[index]);
  }

  /** This slice, and each that has an own customer as a ghost. */
  public int[] slicesThatSee(int index) {
    int[] slices = Arrays.copyOf(watchers.copy(index), watchers.size(index) + 1);
    slices[slices.length - 1] = part;
    return slices;
  }

  public boolean owns(int customer) {
    return customer >= first && customer - first < ownIndexes.length;
  }

  /** The index of an own customer or a ghost, else -1. */
  public int indexOf(int customer) {
    return owns(customer) ? ownIndexes[customer - first] : ghostIndexes.get(customer);
  }

  /** The own indexes, by rising customer number. */
  public int[] inCustomerOrder() {
    return Arrays.stream(ownIndexes).filter(index -> index >= 0).toArray();
  }

  /** The ordinary edges. A ghost lists only its edges into this slice. */
  public IntLists neighbours() {
    return neighbours;
  }

  /** What the algorithm keeps of the edge at a position of {@link #neighbours}. */
  public long value(int position) {
    return values[position];
  }

  /** This slice's share of the sum of all degrees among the kept edges. */
  public long edgeEnds() {
    return edgeEnds;
  }

  /** Sends a {@link GhostUpdate} to each slice that has this customer as a ghost. */
  public void publish(Mailbox mail, int index, int label) {
    for (int i = watchers.start(index); i < watchers.end(index); i++) {
      GhostUpdate.send(mail, watchers.at(i), customers[index], label);
    }
  }
}
