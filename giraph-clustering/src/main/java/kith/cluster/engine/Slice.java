package kith.cluster.engine;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import kith.core.collect.EdgeValues;
import kith.core.collect.IntLists;
import kith.core.collect.RankedBits;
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
  private final RankedBits ghosts;
  private final IntLists neighbours;
  private final EdgeValues values;

  /** For each own customer, the other slices that have it as a ghost. */
  private final IntLists watchers;

  private final long edgeEnds;

  /**
   * @param groupOf the group of each customer of the part
   * @param edges what the algorithm keeps of each ordinary edge that has an end in this part. They
   *     are used up.
   */
  Slice(WorkerGraph graph, int part, int[] groupOf, EdgeBuffer edges, long edgeEnds) {
    this.part = part;
    this.first = graph.parts().start(part);
    this.edgeEnds = edgeEnds;
    ownIndexes = new int[groupOf.length];
    BitSet hasEdge = new BitSet();
    for (EdgeBuffer.Chunk chunk : edges.chunks) {
      for (int i = 0; i < 2 * chunk.size; i++) {
        hasEdge.set(chunk.ends[i]);
      }
    }
    IntArrayList numbers = linkedCustomers(graph, groupOf, hasEdge);
    size = numbers.size();
    groups = new int[size];
    Arrays.fill(ownIndexes, -1);
    for (int index = 0; index < size; index++) {
      ownIndexes[numbers.getInt(index) - first] = index;
      groups[index] = groupOf[numbers.getInt(index) - first];
    }
    hasEdge.clear(first, first + groupOf.length);
    ghosts = new RankedBits(hasEdge);
    hasEdge.stream().forEach(numbers::add);
    customers = numbers.toIntArray();
    int[] starts = startsOfLists(edges);
    int[] others = new int[starts[customers.length]];
    long[] kept =
        edges.hasOneValue() ? new long[] {edges.chunks.get(0).value(0)} : new long[others.length];
    int[] next = starts.clone();
    for (EdgeBuffer.Chunk chunk : edges.chunks) {
      for (int i = 0; i < 2 * chunk.size; i++) {
        int position = next[chunk.ends[i]]++;
        others[position] = chunk.ends[i ^ 1];
        if (kept.length > 1) {
          kept[position] = chunk.value(i >> 1);
        }
      }
    }
    values = new EdgeValues(kept);
    neighbours = IntLists.wrap(starts, others);
    watchers = findWatchers(graph.parts());
  }

  /** Also turns the edges' ends into indexes. */
  private int[] startsOfLists(EdgeBuffer edges) {
    int[] starts = new int[customers.length + 1];
    for (EdgeBuffer.Chunk chunk : edges.chunks) {
      int[] ends = chunk.ends;
      for (int i = 0; i < 2 * chunk.size; i++) {
        ends[i] = indexOf(ends[i]);
      }
      for (int i = 0; i < 2 * chunk.size; i++) {
        starts[ends[i] + 1]++;
      }
    }
    for (int index = 0; index < customers.length; index++) {
      starts[index + 1] = Math.addExact(starts[index + 1], starts[index]);
    }
    return starts;
  }

  /** Also takes customers out of groups whose edges are all too light to keep. */
  private IntArrayList linkedCustomers(WorkerGraph graph, int[] groupOf, BitSet hasEdge) {
    IntArrayList linked = new IntArrayList();
    IntArrayList linkedGroups = new IntArrayList();
    for (int i = 0; i < groupOf.length; i++) {
      if (groupOf[i] != Groups.NONE && graph.cover().cliquesOfGroup().size(groupOf[i]) == 0) {
        groupOf[i] = Groups.NONE;
      }
      if (groupOf[i] != Groups.NONE || hasEdge.get(first + i)) {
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
    // Ghosts are in the order of their numbers, so each part's are one range of indexes.
    int[] ghostsOfPart = new int[parts.count()];
    Arrays.stream(customers, size, customers.length)
        .forEach(ghost -> ghostsOfPart[parts.of(ghost)]++);
    Parts ranges = new Parts(Ints.asList(ghostsOfPart));
    for (int index = 0; index < size; index++) {
      for (int i = neighbours.start(index); i < neighbours.end(index); i++) {
        if (neighbours.at(i) >= size) {
          int watcher = ranges.of(neighbours.at(i) - size);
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

  /** The ghosts of lower parts come before this index. */
  public int endOfLowerGhosts() {
    return size
        + (int)
            Arrays.stream(customers, size, customers.length).filter(ghost -> ghost < first).count();
  }

  public int customer(int index) {
    return customers[index];
  }

  /** An own customer's place in its part. */
  public int place(int index) {
    return customers[index] - first;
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

  /** The attribute values of the own customers, by index. */
  public long[][] attributeValues(WorkerGraph graph) throws IOException {
    long[][] ofPart = graph.reader().values(part);
    long[][] own = new long[size][];
    Arrays.setAll(own, index -> ofPart[place(index)]);
    return own;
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
    if (owns(customer)) {
      return ownIndexes[customer - first];
    }
    int place = ghosts.placeOf(customer);
    return place < 0 ? -1 : size + place;
  }

  /** The own indexes, by rising customer number. */
  public int[] inCustomerOrder() {
    int[] ordered = new int[size];
    int next = 0;
    for (int index : ownIndexes) {
      if (index >= 0) {
        ordered[next++] = index;
      }
    }
    return ordered;
  }

  /** The ordinary edges. A ghost lists only its edges into this slice. */
  public IntLists neighbours() {
    return neighbours;
  }

  /** What the algorithm keeps of the edge at a position of {@link #neighbours}. */
  public long value(int position) {
    return values.at(position);
  }

  public EdgeValues values() {
    return values;
  }

  public long sumOfValues(int index) {
    long sum = 0;
    for (int i = neighbours.start(index), end = neighbours.end(index); i < end; i++) {
      sum += values.at(i);
    }
    return sum;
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
