package kith.cluster.lpa;

import java.io.Serializable;
import java.util.Arrays;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.Tallies;
import kith.cluster.tally.TallySum;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/** The labels under the big keys. Every slice keeps a copy, from broadcast changes. */
final class GroupTallies implements Serializable {
  private static final long serialVersionUID = 1;

  private final Tallies tallies;

  /** The labels of this slice's customers as last sent; null before that. */
  private int @Nullable [] sent;

  /** For each big key, the sum of all changes among its holders so far. */
  private final long[] churn;

  GroupTallies(WorkerGraph graph, int narrow) {
    tallies = new Tallies(graph.cells().get().count(), narrow);
    churn = new long[graph.groups().keyCount()];
  }

  /** Tells every slice what has changed in this one since the last call. */
  void send(Slice slice, int[] labels, Mailbox mail) {
    LabelScores changes = new LabelScores();
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      if (group == Groups.NONE) {
        continue;
      }
      if (sent == null || sent[index] != labels[index]) {
        changes.add(labels[index], 1);
        if (sent != null) {
          changes.add(sent[index], -1);
        }
      }
      if (changes.size() > 0 && (index + 1 == slice.size() || slice.group(index + 1) != group)) {
        for (int entry = 0; entry < changes.size(); entry++) {
          if (changes.score(entry) != 0) {
            Change.send(mail, group, changes.label(entry), (int) changes.score(entry));
          }
        }
        changes.clear();
      }
    }
    sent = Arrays.copyOf(labels, slice.size());
  }

  void receive(WorkerGraph graph, Mailbox mail) {
    Cells cells = graph.cells().get();
    IntLists keys = graph.groups().keysOfGroup();
    for (Change change = new Change(mail); change.next(); ) {
      cells.change(tallies, change.group, change.label, change.members);
      for (int k = keys.start(change.group); k < keys.end(change.group); k++) {
        churn[keys.at(k)] += Math.abs(change.members);
      }
    }
    tallies.electLeaders();
  }

  TallySum newSum() {
    return new TallySum(tallies);
  }

  /**
   * A bound on how far all changes so far can have moved any lead that a member of a group sees.
   */
  double drift(WorkerGraph graph, int group) {
    IntLists keys = graph.groups().keysOfGroup();
    double drift = 0;
    for (int k = keys.start(group); k < keys.end(group); k++) {
      drift += churn[keys.at(k)] * graph.weights().bound(graph.groups().keyProbability(keys.at(k)));
    }
    return drift;
  }

  /** So many more members of a group hold a label; fewer if it is negative. */
  private static final class Change extends WireRecord {
    static final Channel CHANNEL = Channel.of(Change.class);

    int group;
    int label;
    int members;

    Change(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int group, int label, int members) {
      mail.toAll(CHANNEL).putInt(group).putInt(label).putInt(members);
    }

    @Override
    protected void read(Unpacker in) {
      group = in.getInt();
      label = in.getInt();
      members = in.getInt();
    }
  }
}
