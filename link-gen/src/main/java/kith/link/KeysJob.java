package kith.link;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import kith.core.avro.DroppedKey;
import kith.core.config.Link;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.network.Network;
import kith.core.network.Parts;
import org.apache.avro.file.DataFileWriter;

/**
 * Job 3: gathers the holders of each key. A small key becomes its pairs. A big key is never held
 * whole: once it passes the threshold, its holders stream on to {@link GroupsJob}.
 *
 * @param threshold the most holders that a small key has
 * @param next the layout of {@link GroupsJob} and {@link EdgesJob}
 */
record KeysJob(KeyRules.Spec rules, Parts parts, int threshold, Layout next) implements Reduction {
  static final String OUTPUT = "by-customer";
  static final String BIG_KEYS = "found-keys";

  /** Key, weight, part, and the place in the part or the code of why there is no customer. */
  private static final int HOLDING = 0;

  /** A big key as its reducer found it. */
  record Found(int link, double weight, long hash, String label) implements Serializable {}

  static void hold(Shuffle out, Bytes key, double weight, int part, int place) throws IOException {
    out.by(key, HOLDING).putWeight(weight).putSmall(part).putInt(place);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(OUTPUT, next);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, task.index(), new DroppedKey())) {
      Holders holders = new Holders(this, task.index(), out, dropped);
      while (buckets.next()) {
        holders.read(buckets.records(HOLDING));
        holders.emit();
      }
      RowCounts.report(task, holders.counts);
      holders.statistics.report(task);
      task.tally().add(BIG_KEYS + task.index(), holders.bigKeys.size());
      task.note(BIG_KEYS, holders.bigKeys.toArray(Found[]::new));
    }
  }

  /** The keys of one bucket, each with a linked list of its distinct holders. */
  private static final class Holders {
    private static final int END = -1;

    private final KeysJob job;
    private final KeyRules rules;
    private final int reducer;
    private final Shuffle out;
    private final RowCounts[] counts;
    private final KeyStatistics statistics;
    private final List<Found> bigKeys = new ArrayList<>();
    private final Bytes key = new Bytes();
    private final TextIndex keys = new TextIndex();
    private final DoubleArrayList weights = new DoubleArrayList();

    /** For a small key its latest entry. For a big one, {@code END - 1 -} its number here. */
    private final IntArrayList latestEntry = new IntArrayList();

    private final IntArrayList earlierEntry = new IntArrayList();
    private final IntArrayList entryCustomer = new IntArrayList();
    private final IntArrayList bigIndexes = new IntArrayList();
    private final IntArrayList members = new IntArrayList();

    private final DataFileWriter<DroppedKey> dropped;
    private int droppedKeys;

    Holders(KeysJob job, int reducer, Shuffle out, DataFileWriter<DroppedKey> dropped) {
      this.dropped = dropped;
      this.job = job;
      this.rules = new KeyRules(job.rules);
      this.reducer = reducer;
      this.out = out;
      this.counts = RowCounts.forLinks(job.rules.links().size());
      this.statistics = new KeyStatistics(counts.length);
    }

    void read(Unpacker in) throws IOException {
      while (in.hasNext()) {
        int index = keys.add(in.getText(key));
        double weight = in.getWeight();
        int part = in.getSmall();
        int place = in.getInt();
        int customer = place < 0 ? place : job.parts.start(part) + place;
        if (index == latestEntry.size()) {
          weights.add(weight);
          latestEntry.add(newEntry(customer, END));
        } else {
          weights.set(index, Math.max(weight, weights.getDouble(index)));
          addHolder(index, customer);
        }
      }
    }

    private int newEntry(int customer, int earlier) {
      entryCustomer.add(customer);
      earlierEntry.add(earlier);
      return entryCustomer.size() - 1;
    }

    private void addHolder(int index, int customer) throws IOException {
      int latest = latestEntry.getInt(index);
      if (latest < END) {
        GroupsJob.holdBigKey(out, job.parts, customer, reducer, END - 1 - latest);
        return;
      }
      listHolders(index);
      if (members.contains(customer)) {
        return;
      }
      if (members.size() < job.threshold || isListedPair(key.at(0))) {
        latestEntry.set(index, newEntry(customer, latest));
        return;
      }
      int number = bigKeys.size() + bigIndexes.size();
      bigIndexes.add(index);
      latestEntry.set(index, END - 1 - number);
      members.add(customer);
      for (int i = 0; i < members.size(); i++) {
        GroupsJob.holdBigKey(out, job.parts, members.getInt(i), reducer, number);
      }
    }

    private void listHolders(int index) {
      members.clear();
      for (int entry = latestEntry.getInt(index);
          entry != END;
          entry = earlierEntry.getInt(entry)) {
        members.add(entryCustomer.getInt(entry));
      }
    }

    private boolean isListedPair(int link) {
      return job.rules.links().get(link) instanceof Link.Pairs;
    }

    void emit() throws IOException {
      for (int index = 0; index < keys.size(); index++) {
        if (latestEntry.getInt(index) > END) {
          listHolders(index);
          emitSmallKey(keys.get(index, key), weights.getDouble(index));
        }
      }
      for (int index : bigIndexes) {
        keys.get(index, key);
        bigKeys.add(
            new Found(
                key.at(0),
                rules.worth(key, weights.getDouble(index)),
                keys.hash(index),
                rules.label(key)));
      }
      keys.clear();
      weights.clear();
      latestEntry.clear();
      earlierEntry.clear();
      entryCustomer.clear();
      bigIndexes.clear();
    }

    private void emitSmallKey(Bytes key, double weight) throws IOException {
      int link = key.at(0);
      if (isListedPair(link)) {
        int lower = Math.min(members.getInt(0), members.getInt(members.size() - 1));
        if (lower < 0 || members.size() == 1) {
          counts[link].leaveOut(lower < 0 ? LeftOut.ofCode(lower) : LeftOut.SAME_CUSTOMER);
          return;
        }
      }
      if (members.size() == 1) {
        if (weight != KeyRules.IGNORED) {
          statistics.addUnshared(link);
        }
        return;
      }
      double worth = rules.worth(key, weight);
      double p = rules.probability(link, worth, members.size());
      String label = rules.label(key);
      if (weight != KeyRules.IGNORED) {
        statistics.add(link, label, members.size(), p, job.rules.links().get(link).probability());
      }
      if (p > 0) {
        SmallPairs.emit(out, job.parts, members, link, p, Bytes.of(label));
      } else if (!label.isEmpty()) {
        long number = (long) reducer << 32 | droppedKeys++;
        for (int customer : members.toIntArray()) {
          dropped.append(
              new DroppedKey(
                  customer, link, number, label, members.size(), rules.whyDropped(link, worth)));
        }
      }
    }
  }
}
