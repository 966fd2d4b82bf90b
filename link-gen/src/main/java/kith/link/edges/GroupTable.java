package kith.link.edges;

import com.google.common.collect.ComparisonChain;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.avro.BigKey;
import kith.core.avro.Group;
import kith.core.network.Groups;
import kith.core.stage.Network;
import kith.core.storage.Serialized;
import kith.link.counts.KeyStatistics;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * The final big keys and groups, made from what the reducers of two jobs found on their own. They
 * are numbered by content, so the number of tasks does not change them.
 */
final class GroupTable {
  /**
   * Builds and stores the table, in one mapper of {@link EdgesJob}, and tells each reducer its
   * share.
   *
   * @param groupsJob null if there are no big keys
   */
  record Builder(KeyRules rules, JobOutput keysJob, @Nullable JobOutput groupsJob, long bytes)
      implements Source {
    @Override
    public long outputBytes() {
      return 0;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      List<FoundKey> uncounted = FoundKey.all(task.conf(), keysJob);
      List<FoundKey> medium = groupsJob == null ? List.of() : FoundKey.all(task.conf(), groupsJob);
      GroupTable table =
          new GroupTable(
              rules,
              ImmutableList.copyOf(Iterables.concat(uncounted, medium)),
              groupsJob == null
                  ? List.of()
                  : groupsJob.notes(task.conf(), KeySets.NOTE, KeySets.Packed.class));
      table.write(task);
      table.reportFirst(uncounted.size(), task);
      task.counts().add(EdgesJob.GROUPS, table.groups.count());
      task.counts().add(EdgesJob.EDGE_ENDS, table.groups.edgeEnds(0, 0, 1));
      byte[] keys =
          Serialized.toBytes(
              new PartKeys.Fates(
                  table.found.toArray(FoundKey[]::new),
                  table.holders,
                  table.probabilities,
                  table.keptKeys,
                  inverse(table.keptKeys, table.found.size())));
      for (int part = 0; part < table.groupOfSet.length; part++) {
        EdgesInput.TableShare.send(out, part, keys, table.groupOfSet[part]);
      }
    }
  }

  private final List<FoundKey> found;
  private final KeyRules rules;

  private final int[] holders;
  private final double[] probabilities;

  /** The found keys that link anyone, in their final order. */
  private final int[] keptKeys;

  /** For each part, the group of each of its key sets. */
  private final int[][] groupOfSet;

  private final Groups groups;

  private GroupTable(KeyRules rules, List<FoundKey> found, List<KeySets.Packed> setsByPart) {
    this.found = found;
    this.rules = rules;

    holders = new int[found.size()];
    for (KeySets.Packed sets : setsByPart) {
      for (int set = 0; set < sets.keys().count(); set++) {
        for (int key : sets.keys().copy(set)) {
          holders[key] += sets.sizes().getInt(set);
        }
      }
    }
    probabilities = new double[found.size()];
    Arrays.setAll(
        probabilities,
        key -> rules.probability(found.get(key).link(), found.get(key).worth(), holders[key]));
    keptKeys = IntStream.range(0, found.size()).filter(key -> probabilities[key] > 0).toArray();
    IntArrays.quickSort(
        keptKeys,
        (a, b) ->
            ComparisonChain.start()
                .compare(found.get(a).link(), found.get(b).link())
                .compare(probabilities[b], probabilities[a])
                .compare(found.get(a).hash(), found.get(b).hash())
                .result());

    KeySets merged = new KeySets();
    int[] finalKey = inverse(keptKeys, found.size());
    groupOfSet =
        setsByPart.stream().map(sets -> merge(sets, finalKey, merged)).toArray(int[][]::new);
    KeySets.Packed packed = merged.pack();
    int[] order = packed.sorted(keptKeys.length);
    int[] finalGroup = inverse(order, order.length);
    for (int[] ofPart : groupOfSet) {
      Arrays.setAll(
          ofPart, set -> ofPart[set] == Groups.NONE ? Groups.NONE : finalGroup[ofPart[set]]);
    }

    groups =
        new Groups(
            Arrays.stream(keptKeys).map(key -> found.get(key).link()).toArray(),
            Arrays.stream(keptKeys).mapToDouble(key -> probabilities[key]).toArray(),
            packed.keys().select(IntArrayList.wrap(order)),
            Arrays.stream(order).map(packed.sizes()::getInt).toArray());
  }

  private static int[] merge(KeySets.Packed sets, int[] finalKey, KeySets merged) {
    int[] numbers = new int[sets.keys().count()];
    IntArrayList keys = new IntArrayList();
    for (int set = 0; set < numbers.length; set++) {
      keys.clear();
      for (int key : sets.keys().copy(set)) {
        if (finalKey[key] >= 0) {
          keys.add(finalKey[key]);
        }
      }
      keys.unstableSort(null);
      numbers[set] = keys.isEmpty() ? Groups.NONE : merged.add(keys, sets.sizes().getInt(set));
    }
    return numbers;
  }

  private static int[] inverse(int[] order, int size) {
    int[] places = new int[size];
    Arrays.fill(places, -1);
    for (int place = 0; place < order.length; place++) {
      places[order[place]] = place;
    }
    return places;
  }

  private void write(Task task) throws IOException {
    try (DataFileWriter<BigKey> file = task.avro(Network.BIG_KEYS, 0, new BigKey())) {
      for (int key : keptKeys) {
        file.append(new BigKey(found.get(key).link(), probabilities[key], found.get(key).label()));
      }
    }
    try (DataFileWriter<Group> file = task.avro(Network.GROUPS, 0, new Group())) {
      for (int group = 0; group < groups.count(); group++) {
        file.append(new Group(Ints.asList(groups.keysOfGroup().copy(group)), groups.size(group)));
      }
    }
  }

  /** Adds the first keys to the statistics. The medium ones, which follow, are in them already. */
  private void reportFirst(int keys, Task task) throws IOException {
    KeyStatistics statistics = new KeyStatistics(rules.links().size());
    for (int key = 0; key < keys; key++) {
      int link = found.get(key).link();
      if (found.get(key).worth() != KeyRules.IGNORED) {
        statistics.add(
            link,
            found.get(key).label(),
            holders[key],
            probabilities[key],
            rules.undiscounted(link, found.get(key).worth()));
      }
    }
    statistics.report(task);
  }
}
