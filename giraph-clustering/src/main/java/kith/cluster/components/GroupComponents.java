package kith.cluster.components;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.DisjointSets;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/**
 * The connections that big keys make among customers of one class. A cell is the members of one
 * group in one class. There are few, so every slice hears of all and joins them for itself.
 */
public final class GroupComponents {

  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
  private final IntArrayList smallest = new IntArrayList();
  private final int[] anchors;

  /** Tells every slice of this one's cells. In the next superstep they can be put together. */
  public static void announce(Slice slice, int[] classes, Mailbox mail) {
    LongOpenHashSet sent = new LongOpenHashSet();
    // In a slice's order, each cell's smallest customer comes first.
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      if (group != Groups.NONE
          && classes[index] != Components.NO_CLASS
          && sent.add(key(group, classes[index]))) {
        Cell.send(mail, group, classes[index], slice.customer(index));
      }
    }
  }

  public GroupComponents(WorkerGraph graph, Mailbox mail) {
    numbers.defaultReturnValue(-1);
    IntArrayList groups = new IntArrayList();
    IntArrayList classes = new IntArrayList();

    // Lower slices hold smaller customers and come first.
    for (Cell cell = new Cell(mail); cell.next(); ) {
      if (numbers.putIfAbsent(key(cell.group, cell.ofClass), groups.size()) < 0) {
        groups.add(cell.group);
        classes.add(cell.ofClass);
        smallest.add(cell.smallest);
      }
    }
    DisjointSets joined =
        join(
            graph.cover().groupsOfClique(),
            IntLists.positions(graph.groups().count(), groups),
            classes);
    anchors = new int[groups.size()];
    Arrays.fill(anchors, Integer.MAX_VALUE);
    for (int cell = 0; cell < anchors.length; cell++) {
      anchors[joined.find(cell)] = Math.min(anchors[joined.find(cell)], smallest.getInt(cell));
    }
    Arrays.setAll(anchors, cell -> anchors[joined.find(cell)]);
  }

  private static DisjointSets join(
      IntLists groupsOfClique, IntLists cellsOfGroup, IntList classes) {
    DisjointSets joined = new DisjointSets(classes.size());
    for (int clique = 0; clique < groupsOfClique.count(); clique++) {
      Int2IntOpenHashMap firstOfClass = new Int2IntOpenHashMap();
      for (int group : groupsOfClique.copy(clique)) {
        for (int i = cellsOfGroup.start(group); i < cellsOfGroup.end(group); i++) {
          int cell = cellsOfGroup.at(i);
          firstOfClass.putIfAbsent(classes.getInt(cell), cell);
          joined.union(cell, firstOfClass.get(classes.getInt(cell)));
        }
      }
    }
    return joined;
  }

  /** The smallest customer of a cell, or -1 if it is empty. */
  public int smallest(int group, int ofClass) {
    int cell = numbers.get(key(group, ofClass));
    return cell < 0 ? -1 : smallest.getInt(cell);
  }

  /** The smallest customer that big keys connect with a cell, within its class. */
  public int anchor(int group, int ofClass) {
    return anchors[numbers.get(key(group, ofClass))];
  }

  private static long key(int group, int ofClass) {
    return (long) group << 32 | Integer.toUnsignedLong(ofClass);
  }

  /** One slice has members of a group in a class, and this is the smallest of them. */
  private static final class Cell extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Cell.class);

    int group;
    int ofClass;
    int smallest;

    Cell(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int group, int ofClass, int smallest) {
      mail.toAll(CHANNEL).putInt(group).putInt(ofClass).putInt(smallest);
    }

    @Override
    protected void read(Unpacker in) {
      group = in.getInt();
      ofClass = in.getInt();
      smallest = in.getInt();
    }
  }
}
