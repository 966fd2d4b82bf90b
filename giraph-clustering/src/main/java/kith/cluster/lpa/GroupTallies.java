package kith.cluster.lpa;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import kith.cluster.engine.Channel;
import kith.cluster.engine.LabelScores;
import kith.cluster.engine.Mailbox;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/**
 * How many members of each group hold each label. Every slice keeps a copy, from broadcast changes.
 */
final class GroupTallies implements Serializable {
  private static final long serialVersionUID = 1;

  /** For each group: the number of its labels, then label and count for each. */
  private final int[][] tallies;

  /** By group and label, where that label stands in the group's tally. */
  private final Long2IntOpenHashMap places = new Long2IntOpenHashMap();

  private final Long2IntOpenHashMap unsent = new Long2IntOpenHashMap();

  /** For each big key, the sum of all changes among its holders so far. */
  private final long[] churn;

  GroupTallies(Groups groups) {
    tallies = new int[groups.count()][3];
    churn = new long[groups.keyCount()];
  }

  /** Notes a change in this slice. It takes effect everywhere after {@link #send}. */
  void change(int group, int label, int change) {
    unsent.addTo(key(group, label), change);
  }

  void send(Mailbox mail) {
    unsent
        .long2IntEntrySet()
        .fastForEach(
            entry -> {
              if (entry.getIntValue() != 0) {
                Change.send(
                    mail,
                    (int) (entry.getLongKey() >> 32),
                    (int) entry.getLongKey(),
                    entry.getIntValue());
              }
            });
    unsent.clear();
    unsent.trim();
  }

  void receive(Mailbox mail, Groups groups) {
    places.ensureCapacity(
        mail.expected(
            Change.CHANNEL, Change.BYTES)); // Growing is slow when keys come in hash order.
    IntLists keys = groups.keysOfGroup();
    for (Change change = new Change(mail); change.next(); ) {
      apply(change.group, change.label, change.members);
      for (int k = keys.start(change.group); k < keys.end(change.group); k++) {
        churn[keys.at(k)] += Math.abs(change.members);
      }
    }
  }

  private void apply(int group, int label, int change) {
    int[] tally = tallies[group];
    int place = places.get(key(group, label));
    if (place == 0) {
      place = 1 + 2 * tally[0]++;
      tally = IntArrays.grow(tally, place + 2);
      tallies[group] = tally;
      tally[place] = label;
      tally[place + 1] = 0;
      places.put(key(group, label), place);
    }
    tally[place + 1] += change;
    if (tally[place + 1] == 0) {
      int last = 2 * tally[0]-- - 1;
      tally[place] = tally[last];
      tally[place + 1] = tally[last + 1];
      places.put(key(group, tally[place]), place);
      places.remove(key(group, label));
    }
  }

  int count(int group, int label) {
    int place = places.get(key(group, label));
    return place == 0 ? 0 : tallies[group][place + 1];
  }

  /** The number of (group, label) pairs, which no group's neighbours can exceed in labels. */
  int entries() {
    return places.size();
  }

  /** Adds each label of a group, at this weight for each member who holds it. */
  void addTo(LabelScores scores, int group, long weight) {
    int[] tally = tallies[group];
    for (int place = 1; place < 2 * tally[0]; place += 2) {
      scores.add(tally[place], weight * tally[place + 1]);
    }
  }

  /**
   * A bound on how far all changes so far can have moved any lead that a member of a group sees.
   */
  double drift(Groups groups, IntegerWeights weights, int group) {
    IntLists keys = groups.keysOfGroup();
    double drift = 0;
    for (int k = keys.start(group); k < keys.end(group); k++) {
      drift += churn[keys.at(k)] * weights.bound(groups.keyProbability(keys.at(k)));
    }
    return drift;
  }

  private static long key(int group, int label) {
    return (long) group << 32 | Integer.toUnsignedLong(label);
  }

  /** So many more members of a group hold a label; fewer if it is negative. */
  private static final class Change extends WireRecord {
    static final Channel CHANNEL = Channel.of(Change.class);
    static final int BYTES = 12;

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
