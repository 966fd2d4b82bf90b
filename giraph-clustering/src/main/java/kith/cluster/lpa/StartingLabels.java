package kith.cluster.lpa;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.components.Components;
import kith.cluster.engine.Channel;
import kith.cluster.engine.EarlierRun;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/**
 * The label that each customer and ghost starts on. A <em>loose</em> customer has no ordinary edge,
 * and starts on the label of the big key whose loose holders weigh most for it. So does a customer
 * whom those followers of a key outweigh, whatever its other neighbours do. Anyone else starts on a
 * label of its own.
 *
 * <p>Labels that start as keys need few rounds, and keep one agent's book apart from the next. A
 * label is made from a customer's id, so it is the same whoever else is in the network. Two that
 * collide are split again at the end. A member of an earlier run starts in its community.
 *
 * @param waiting the customers who wait until groups count
 * @param settled the members of an earlier run, who move only for a gain
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StartingLabels(int[] labels, BitSet waiting, BitSet settled) {
  /** Takes one superstep. The ghosts' labels arrive in the one after it. */
  static Phase<StartingLabels> choose(Slice slice, WorkerGraph graph, Mailbox mail)
      throws IOException {
    long[] identities = graph.reader().identities(slice.part());
    int[] labels = new int[slice.sizeWithGhosts()];
    int count = 0;
    int least = Integer.MAX_VALUE;
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      labels[index] = (int) identities[slice.place(index)] >>> 1;
      if (slice.neighbours().size(index) == 0) {
        count++;
        least = Math.min(least, labels[index]);
      }
      if (count > 0 && (index + 1 == slice.size() || slice.group(index + 1) != group)) {
        Loose.send(mail, group, count, least);
        count = 0;
        least = Integer.MAX_VALUE;
      }
    }
    return (sameGraph, nextMail) -> new Phase.Done<>(of(slice, labels, sameGraph, nextMail));
  }

  private static StartingLabels of(Slice slice, int[] labels, WorkerGraph graph, Mailbox mail)
      throws IOException {
    Groups groups = graph.groups();
    int[] loose = new int[groups.count()];
    int[] labelOfGroup = new int[groups.count()];
    for (Loose some = new Loose(mail); some.next(); ) {
      labelOfGroup[some.group] =
          loose[some.group] == 0 ? some.least : Math.min(some.least, labelOfGroup[some.group]);
      loose[some.group] += some.count;
    }
    int[] holders = looseHolders(graph, loose);
    int[] followers = new int[holders.length];
    int[] labelOfChoice = new int[holders.length];
    Arrays.fill(labelOfChoice, Integer.MAX_VALUE);
    for (int group = 0; group < loose.length; group++) {
      if (loose[group] > 0) {
        int choice = strongest(graph, group, holders);
        followers[choice] += loose[group];
        labelOfChoice[choice] = Math.min(labelOfChoice[choice], labelOfGroup[group]);
      }
    }
    EarlierRun.Part earlier = graph.earlier() == null ? null : graph.earlier().read(slice.part());
    StartingLabels start = new StartingLabels(labels, new BitSet(), new BitSet());
    for (int index = 0; index < slice.size(); index++) {
      int community = earlier == null ? 0 : earlier.communities()[slice.place(index)];
      if (community > 0) {
        labels[index] = Components.NO_CLASS - community;
        start.settled.set(index);
        start.waiting.set(index);
      } else if (slice.group(index) != Groups.NONE) {
        int choice = strongest(graph, slice.group(index), followers);
        if (pull(graph, choice, followers) > slice.sumOfValues(index)) {
          labels[index] = labelOfChoice[choice];
          start.waiting.set(index);
        }
      }
      slice.publish(mail, index, labels[index]);
    }
    return start;
  }

  /**
   * How many loose customers could make each choice. The choices are the keys and, after them, the
   * groups: keys that are too weak alone may still hold a group together.
   */
  private static int[] looseHolders(WorkerGraph graph, int[] loose) {
    int keys = graph.groups().keyCount();
    int[] holders = new int[keys + loose.length];
    IntLists held = graph.groups().keysOfGroup();
    for (int group = 0; group < loose.length; group++) {
      holders[keys + group] = loose[group];
      // A weak key counts only those whom no stronger one holds, or it would swallow families.
      double strongest = 0;
      for (int i = held.start(group); i < held.end(group); i++) {
        strongest = Math.max(strongest, graph.groups().keyProbability(held.at(i)));
      }
      for (int i = held.start(group); i < held.end(group); i++) {
        holders[held.at(i)] +=
            graph.groups().keyProbability(held.at(i)) == strongest ? loose[group] : 0;
      }
    }
    return holders;
  }

  private static int strongest(WorkerGraph graph, int group, int[] members) {
    IntLists held = graph.groups().keysOfGroup();
    int best = graph.groups().keyCount() + group;
    for (int i = held.start(group); i < held.end(group); i++) {
      best = pull(graph, held.at(i), members) >= pull(graph, best, members) ? held.at(i) : best;
    }
    return best;
  }

  private static long pull(WorkerGraph graph, int choice, int[] members) {
    Groups groups = graph.groups();
    int group = choice - groups.keyCount();
    return members[choice]
        * graph
            .weights()
            .of(group < 0 ? groups.keyProbability(choice) : groups.innerProbability(group));
  }

  /**
   * So many members of a group in one slice have no ordinary edge, and this is their least label.
   */
  private static final class Loose extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Loose.class);

    int group;
    int count;
    int least;

    Loose(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int group, int count, int least) {
      mail.toAll(CHANNEL).putSmall(group).putSmall(count).putInt(least);
    }

    @Override
    protected void read(Unpacker in) {
      group = in.getSmall();
      count = in.getSmall();
      least = in.getInt();
    }
  }
}
