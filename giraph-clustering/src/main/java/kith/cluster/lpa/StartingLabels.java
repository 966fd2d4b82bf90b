package kith.cluster.lpa;

import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.components.Components;
import kith.cluster.engine.Channel;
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
 * <p>Labels that start as keys need few rounds, and keep one agent's book apart from the next.
 *
 * @param withGroup the customers who start on such a label, and wait until groups count
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StartingLabels(int[] labels, BitSet withGroup) {
  /** Takes one superstep. The ghosts' labels arrive in the one after it. */
  static Phase<StartingLabels> choose(Slice slice, Mailbox mail) {
    int loose = 0;
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      loose += slice.neighbours().size(index) == 0 ? 1 : 0;
      if (loose > 0 && (index + 1 == slice.size() || slice.group(index + 1) != group)) {
        Loose.send(mail, group, loose);
        loose = 0;
      }
    }
    return (graph, nextMail) -> new Phase.Done<>(of(slice, graph, nextMail));
  }

  private static StartingLabels of(Slice slice, WorkerGraph graph, Mailbox mail) {
    Groups groups = graph.groups();
    int[] loose = new int[groups.count()];
    for (Loose some = new Loose(mail); some.next(); ) {
      loose[some.group] += some.count;
    }
    int[] followers = followers(graph, loose);
    int[] labels = new int[slice.sizeWithGhosts()];
    Arrays.setAll(labels, slice::customer);
    BitSet withGroup = new BitSet();
    IntLists edges = slice.neighbours();
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      if (group == Groups.NONE) {
        continue;
      }
      int choice = strongest(graph, group, followers);
      long pull = pull(graph, choice, followers);
      for (int i = edges.start(index); i < edges.end(index); i++) {
        pull -= slice.value(i);
      }
      if (pull > 0) {
        labels[index] = Components.NO_CLASS - 1 - choice;
        withGroup.set(index);
        slice.publish(mail, index, labels[index]);
      }
    }
    return new StartingLabels(labels, withGroup);
  }

  /**
   * How many loose customers make each choice. The choices are the keys and, after them, the
   * groups: keys that are too weak alone may still hold a group together.
   */
  private static int[] followers(WorkerGraph graph, int[] loose) {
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
    int[] followers = new int[holders.length];
    for (int group = 0; group < loose.length; group++) {
      followers[strongest(graph, group, holders)] += loose[group];
    }
    return followers;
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

  /** So many members of a group in one slice have no ordinary edge. */
  private static final class Loose extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Loose.class);

    int group;
    int count;

    Loose(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int group, int count) {
      mail.toAll(CHANNEL).putSmall(group).putSmall(count);
    }

    @Override
    protected void read(Unpacker in) {
      group = in.getSmall();
      count = in.getSmall();
    }
  }
}
