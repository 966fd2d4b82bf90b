package kith.link.keys;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kith.core.avro.DroppedKey;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.network.Parts;
import kith.link.counts.KeyStatistics;
import kith.link.edges.EdgesInput;
import kith.link.edges.FoundKey;
import kith.link.edges.KeyRules;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.index.IndexWriter;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;

/** The keys of one bucket after another, each with a linked list of its distinct holders. */
final class KeyHolders {
  private static final int END = -1;

  private final KeyRules rules;
  private final Parts parts;
  private final KeySizes sizes;
  private final int reducer;
  private final Shuffle out;
  private final MediumKeys medium;
  private final DataFileWriter<DroppedKey> dropped;
  private final IndexWriter searchIndex;
  private final KeyFingerprints fingerprints;
  private final Packer value = new Packer();
  private final Bytes view = new Bytes();

  private final KeyStatistics statistics;
  private final List<FoundKey> bigKeys = new ArrayList<>();
  private int droppedKeys;

  private final TextIndex keys = new TextIndex();
  private final DoubleArrayList weights = new DoubleArrayList();

  /**
   * For a small key its latest entry. For a big one, {@code END - 1 -} its number in this reducer.
   */
  private final IntArrayList latestEntry = new IntArrayList();

  private final IntArrayList earlierEntry = new IntArrayList();
  private final IntArrayList entryCustomer = new IntArrayList();
  private final IntArrayList bigIndexes = new IntArrayList();
  private final IntArrayList members = new IntArrayList();

  KeyHolders(
      KeysJob job,
      Task task,
      Shuffle out,
      MediumKeys medium,
      DataFileWriter<DroppedKey> dropped,
      IndexWriter searchIndex,
      KeyStatistics statistics) {
    this.searchIndex = searchIndex;
    this.fingerprints = new KeyFingerprints(task.reveal(job.secret()));
    this.rules = job.rules();
    this.parts = job.parts();
    this.sizes = job.sizes();
    this.reducer = task.index();
    this.out = out;
    this.dropped = dropped;
    this.medium = medium;
    this.statistics = statistics;
  }

  /** Takes the current bucket. */
  void match(Buckets buckets) throws IOException {
    for (KeysInput.KeyHolder holder = new KeysInput.KeyHolder(buckets); holder.next(); ) {
      int index = keys.add(holder.key);
      int customer = parts.start(holder.part) + holder.position;
      if (index == latestEntry.size()) {
        weights.add(holder.weight);
        latestEntry.add(newEntry(customer, END));
      } else {
        weights.set(index, Math.max(holder.weight, weights.getDouble(index)));
        addHolder(index, holder.key.at(0), customer);
      }
    }
    sendKeys();
    keys.clear();
    weights.clear();
    Stream.of(latestEntry, earlierEntry, entryCustomer, bigIndexes).forEach(IntArrayList::clear);
  }

  private int newEntry(int customer, int earlier) {
    entryCustomer.add(customer);
    earlierEntry.add(earlier);
    return entryCustomer.size() - 1;
  }

  private void addHolder(int index, int link, int customer) throws IOException {
    int latest = latestEntry.getInt(index);
    if (latest < END) {
      EdgesInput.BigKeyHolder.send(out, parts, customer, reducer, END - 1 - latest);
      return;
    }
    listHolders(index);
    if (members.contains(customer)) {
      return;
    }
    if (members.size() < sizes.medium()) {
      latestEntry.set(index, newEntry(customer, latest));
      return;
    }
    int number = bigKeys.size() + bigIndexes.size();
    bigIndexes.add(index);
    latestEntry.set(index, END - 1 - number);
    addFingerprint(index, link, customer, true);
    members.add(customer);
    for (int i = 0; i < members.size(); i++) {
      EdgesInput.BigKeyHolder.send(out, parts, members.getInt(i), reducer, number);
    }
  }

  private void listHolders(int index) {
    members.clear();
    for (int entry = latestEntry.getInt(index); entry != END; entry = earlierEntry.getInt(entry)) {
      members.add(entryCustomer.getInt(entry));
    }
  }

  private void sendKeys() throws IOException {
    Bytes key = new Bytes();
    for (int index = 0; index < keys.size(); index++) {
      int latest = latestEntry.getInt(index);
      if (latest > END) {
        int link = keys.get(index, key).at(0);
        boolean shared = earlierEntry.getInt(latest) != END;
        addFingerprint(index, link, entryCustomer.getInt(latest), shared);
        if (shared) {
          listHolders(index);
          sendSmallKey(key, keys.hash(index), weights.getDouble(index));
        } else if (weights.getDouble(index) != KeyRules.IGNORED) {
          statistics.addUnshared(link);
        }
      }
    }
    for (int index : bigIndexes) {
      keys.get(index, key);
      bigKeys.add(
          new FoundKey(
              key.at(0),
              rules.worth(key, weights.getDouble(index)),
              keys.hash(index),
              rules.label(key)));
    }
  }

  private void addFingerprint(int index, int link, int holder, boolean shared) {
    if (rules.links().get(link).keys() != null) {
      long fingerprint = fingerprints.of(keys.hash(index));
      KeyFingerprints.Holder.write(value.clear(), fingerprint, holder, shared);
      searchIndex.add(link, (int) fingerprint, value.packed(view));
    }
  }

  private void sendSmallKey(Bytes key, long hash, double weight) throws IOException {
    int link = key.at(0);

    double worth = rules.worth(key, weight);
    double p = rules.probability(link, worth, members.size());
    String label = rules.label(key);
    if (weight != KeyRules.IGNORED) {
      statistics.add(link, label, members.size(), p, rules.undiscounted(link, worth));
    }
    if (p > 0 && members.size() > sizes.small()) {
      medium.add(new FoundKey(link, worth, hash, label), p, members);
    } else if (p > 0) {
      EdgesInput.SmallPair.sendAll(out, parts, members, link, p, Bytes.of(label));
    } else if (!label.isEmpty()) {
      long number = (long) reducer << 32 | droppedKeys++;
      for (int customer : members.toIntArray()) {
        dropped.append(
            new DroppedKey(
                customer, link, number, label, members.size(), rules.whyDropped(link, worth)));
      }
    }
  }

  void report(Task task) throws IOException {
    FoundKey.report(task, reducer, bigKeys);
  }
}
