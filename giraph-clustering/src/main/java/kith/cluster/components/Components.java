package kith.cluster.components;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.DisjointSets;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/**
 * Connected components among customers of the same class, by Rem's union-find (Dijkstra, <i>A
 * Discipline of Programming</i>, 1976) spread over the slices. The result gives each linked
 * customer the smallest customer of its component.
 *
 * <p>Each customer points to a smaller one of its component. An edge walks down those pointers
 * until its ends meet, and becomes a message only where the walk leaves the slice.
 *
 * <p>Cost: customers are numbered by hash, so a walk takes O(log n) hops whatever the shape of the
 * graph. It never returns to a slice, so it also takes at most one superstep for each slice.
 */
public final class Components implements Phase<Assignments> {
  /** The class of a customer who connects nobody. */
  public static final int NO_CLASS = -1;

  private static final long serialVersionUID = 1;

  private final Slice slice;
  private final int[] parents;
  private final LongOpenHashSet leaving = new LongOpenHashSet();

  /** Starts to split each class into its components. {@code classes} covers the ghosts too. */
  public static Phase<Assignments> split(Slice slice, int[] classes, Mailbox mail) {
    GroupComponents.announce(slice, classes, mail);
    return (graph, nextMail) ->
        new Components(slice, classes, new GroupComponents(graph, nextMail)).flush(graph, nextMail);
  }

  /** Joins what this slice can see. {@code classes} covers its ghosts too. */
  public Components(Slice slice, int[] classes, GroupComponents cells) {
    this.slice = slice;
    parents = new int[slice.size()];
    Arrays.setAll(parents, slice::customer);
    // Contracting first sends one join for each ghost, in place of one for each edge.
    DisjointSets near = new DisjointSets(slice.sizeWithGhosts());
    IntLists neighbours = slice.neighbours();
    int[] ends = neighbours.values();
    int[] alike = new int[0];
    int size = slice.size();
    int lowerGhosts = slice.endOfLowerGhosts();
    for (int index = 0; index < slice.size(); index++) {
      if (classes[index] == NO_CLASS) {
        continue;
      }
      // The filters have no branches, so that the reads of many classes wait for memory together.
      alike = IntArrays.grow(alike, neighbours.size(index), 0);
      int taken = 0;
      for (int i = neighbours.start(index), end = neighbours.end(index); i < end; i++) {
        // Each edge is taken at one of its ends: from a higher index, or towards a ghost of a lower
        // part.
        alike[taken] = ends[i];
        taken += ((ends[i] - index) | (~(ends[i] - size) & (ends[i] - lowerGhosts))) >>> 31;
      }
      int count = 0;
      for (int i = 0; i < taken; i++) {
        int other = alike[i];
        int difference = classes[other] ^ classes[index];
        alike[count] = other;
        count += ~(difference | -difference) >>> 31;
      }
      near.union(index, alike, count);
      if (slice.group(index) != Groups.NONE) {
        join(slice.customer(index), cells.anchor(slice.group(index), classes[index]));
      }
    }
    int[] smallest = new int[slice.sizeWithGhosts()];
    Arrays.setAll(smallest, slice::customer);
    for (int index = 0; index < smallest.length; index++) {
      smallest[near.find(index)] = Math.min(smallest[near.find(index)], slice.customer(index));
    }
    for (int index = 0; index < smallest.length; index++) {
      join(slice.customer(index), smallest[near.find(index)]);
    }
  }

  /** Puts two customers of any slices in one component. */
  public void join(int a, int b) {
    while (a != b) {
      int high = Math.max(a, b);
      int low = Math.min(a, b);
      if (!slice.owns(high)) {
        leaving.add((long) high << 32 | low);
        return;
      }
      int index = slice.indexOf(high);
      int parent = parents[index];
      parents[index] = Math.min(parent, low);
      if (parent == high) {
        return;
      }
      a = parent;
      b = low;
    }
  }

  /** Sends the joins that left this slice, and returns the phase for the next superstep. */
  public Phase<Assignments> flush(WorkerGraph graph, Mailbox mail) {
    for (LongIterator joins = leaving.iterator(); joins.hasNext(); ) {
      long join = joins.nextLong();
      int high = (int) (join >> 32);
      Join.send(mail, graph.parts().of(high), high, (int) join);
      mail.stayBusy();
    }
    leaving.clear();
    return this;
  }

  @Override
  public Phase<Assignments> step(WorkerGraph graph, Mailbox mail) {
    if (!mail.anyoneWasBusy()) {
      return new PointerJumping(slice, parents, parents).advance(graph, mail);
    }
    for (Join join = new Join(mail); join.next(); ) {
      join(join.high, join.low);
    }
    return flush(graph, mail);
  }

  /** Two customers of one component. The larger one belongs to the receiver. */
  private static final class Join extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Join.class);

    int high;
    int low;

    Join(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int high, int low) {
      mail.to(slice, CHANNEL).putInt(high).putInt(low);
    }

    @Override
    protected void read(Unpacker in) {
      high = in.getInt();
      low = in.getInt();
    }
  }
}
