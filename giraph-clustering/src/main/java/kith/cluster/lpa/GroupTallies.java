package kith.cluster.lpa;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.Tallies;
import kith.cluster.tally.TallySum;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/**
 * The labels under the big keys of one slice's customers.
 *
 * <p>Each group has an owner among the slices. That adds up the changes which the slices report for
 * the group, and passes the sums on to those that have a holder of one of its keys. So a change
 * travels once to each slice that needs it, at the price of a superstep. Two slices would save
 * nothing by that, and tell each other directly.
 */
final class GroupTallies implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Channel TO_OWNER = Channel.of(Report.class);
  private static final Channel TO_HOLDERS = Channel.of(Change.class);

  private final Tallies tallies;
  private final boolean hasOwners;

  /**
   * For each slice, the keys that its customers hold. Only this slice's are known before the first
   * relay.
   */
  private final BitSet[] keysOfSlice;

  /** The labels of this slice's customers as last sent; null before that. */
  private int @Nullable [] sent;

  private boolean awaitsRelay;

  /** For each big key, the sum of all changes among its holders so far. */
  private final long[] churn;

  GroupTallies(Slice slice, WorkerGraph graph, int narrow) {
    BitSet groups = new BitSet();
    IntStream.range(0, slice.size())
        .map(slice::group)
        .filter(group -> group != Groups.NONE)
        .forEach(groups::set);
    tallies = new Tallies(graph.cells().get().neededBy(groups), narrow);
    hasOwners = graph.parts().count() > 2 && graph.groups().count() > 0;
    keysOfSlice = Stream.generate(BitSet::new).limit(graph.parts().count()).toArray(BitSet[]::new);
    groups.stream()
        .flatMap(group -> Arrays.stream(graph.groups().keysOfGroup().copy(group)))
        .forEach(keysOfSlice[slice.part()]::set);
    churn = new long[graph.groups().keyCount()];
  }

  /** Reports what has changed in this slice since the last call. */
  void send(Slice slice, int[] labels, Mailbox mail) {
    if (sent == null && hasOwners) {
      HeldKeys.send(mail, keysOfSlice[mail.self()]);
    }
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
        Change.send(
            hasOwners ? mail.to(group % mail.slices(), TO_OWNER) : mail.toAll(TO_HOLDERS),
            group,
            changes);
        changes.clear();
      }
    }
    sent = Arrays.copyOf(labels, slice.size());
    awaitsRelay = hasOwners;
  }

  /** Whether the next superstep is the owners'. */
  boolean awaitsRelay() {
    return awaitsRelay;
  }

  void relay(WorkerGraph graph, Mailbox mail) {
    awaitsRelay = false;
    for (HeldKeys held = new HeldKeys(mail); held.next(); ) {
      keysOfSlice[held.slice] = held.keys;
    }
    IntArrayList owned = new IntArrayList();
    IntArrayList labels = new IntArrayList();
    IntArrayList members = new IntArrayList();
    for (Change change = new Report(mail); change.next(); ) {
      owned.add(change.group / mail.slices());
      labels.add(change.label);
      members.add(change.members);
    }
    IntLists reports = IntLists.positions(graph.groups().count() / mail.slices() + 1, owned);
    LabelScores sums = new LabelScores();
    for (int place = 0; place < reports.count(); place++) {
      sums.clear();
      for (int i = reports.start(place); i < reports.end(place); i++) {
        sums.add(labels.getInt(reports.at(i)), members.getInt(reports.at(i)));
      }
      int group = place * mail.slices() + mail.self();
      for (int slice = 0; slice < mail.slices() && sums.size() > 0; slice++) {
        if (holdsAny(keysOfSlice[slice], graph.groups().keysOfGroup(), group)) {
          Change.send(mail.to(slice, TO_HOLDERS), group, sums);
        }
      }
    }
  }

  private static boolean holdsAny(BitSet held, IntLists keys, int group) {
    for (int k = keys.start(group); k < keys.end(group); k++) {
      if (held.get(keys.at(k))) {
        return true;
      }
    }
    return false;
  }

  void receive(WorkerGraph graph, Mailbox mail) {
    Cells cells = graph.cells().get();
    IntLists keys = graph.groups().keysOfGroup();
    for (Change change = new Change(mail.received(TO_HOLDERS)); change.next(); ) {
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
  private static class Change extends WireRecord {
    int group;
    int label;
    int members;

    Change(Unpacker records) {
      super(records);
    }

    static void send(Packer out, int group, LabelScores changes) {
      for (int entry = 0; entry < changes.size(); entry++) {
        if (changes.score(entry) != 0) {
          out.putInt(group).putInt(changes.label(entry)).putInt((int) changes.score(entry));
        }
      }
    }

    @Override
    protected void read(Unpacker in) {
      group = in.getInt();
      label = in.getInt();
      members = in.getInt();
    }
  }

  /** One slice's change, on its way to the group's owner. */
  private static final class Report extends Change {
    Report(Mailbox mail) {
      super(mail.received(TO_OWNER));
    }
  }

  private static final class HeldKeys extends WireRecord {
    private static final Channel CHANNEL = Channel.of(HeldKeys.class);

    int slice;
    BitSet keys = new BitSet();

    HeldKeys(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, BitSet keys) {
      mail.toAll(CHANNEL).putSmall(mail.self()).putLongs(keys.toLongArray());
    }

    @Override
    protected void read(Unpacker in) {
      slice = in.getSmall();
      keys = BitSet.valueOf(in.getLongs());
    }
  }
}
