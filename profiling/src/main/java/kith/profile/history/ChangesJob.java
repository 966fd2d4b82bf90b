package kith.profile.history;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.avro.ChangeRow;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.fs.Path;

/**
 * Writes changes.csv. The mappers find the customers who have changed, so only those reach the one
 * reducer.
 */
record ChangesJob() implements SingleTaskQuery<ChangesJob.Counts> {
  /** How many changes there are of each kind. */
  record Counts(ImmutableMap<String, Long> byKind) implements Serializable {}

  /** A bucket for each kind of change. */
  static final Layout LAYOUT = new Layout(1, Change.Kind.values().length);

  /**
   * Compares the customers of one spool of histories, given the file of the {@link
   * CommunityMatching}.
   */
  record OfCustomers(Spool histories, String matchingFile) implements Source {
    @Override
    public long bytes() {
      return histories.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      CommunityMatching matching =
          Serialized.read(task.conf(), new Path(matchingFile), CommunityMatching.class);
      try (Spool.Reader in = histories.open(task.conf())) {
        for (HistoryRecords.CustomerHistory customer =
                new HistoryRecords.CustomerHistory(in.asOneBucket());
            customer.next(); ) {
          compare(customer, matching, out);
        }
      }
    }

    /**
     * A customer moves who leaves one community and joins another, and not in a merge or a split.
     */
    private static void compare(
        HistoryRecords.CustomerHistory customer, CommunityMatching matching, Shuffle out)
        throws IOException {
      int[] olds = customer.oldIds;
      int[] ranks = customer.newRanks;
      if (customer.isNewCase) {
        Change.of(
                Change.Kind.CASE,
                ranks.length == 0 ? 0 : matching.ids()[ranks[0] - 1],
                0,
                customer.id)
            .send(out);
      }
      if (olds.length == 1 && ranks.length == 1 && matching.explains(olds[0], ranks[0])) {
        return;
      }
      int[] left =
          Arrays.stream(olds)
              .filter(old -> Arrays.stream(ranks).noneMatch(rank -> matching.explains(old, rank)))
              .toArray();
      int[] joined =
          Arrays.stream(ranks)
              .filter(rank -> Arrays.stream(olds).noneMatch(old -> matching.explains(old, rank)))
              .toArray();
      for (int i = 0; i < Math.max(left.length, joined.length); i++) {
        Change.of(
                i >= left.length
                    ? Change.Kind.JOIN
                    : i >= joined.length ? Change.Kind.LEAVE : Change.Kind.MOVE,
                i < joined.length ? matching.ids()[joined[i] - 1] : 0,
                i < left.length ? left[i] : 0,
                customer.id)
            .send(out);
      }
    }
  }

  @Override
  public Counts answer(Task task, Buckets buckets) throws IOException {
    Map<String, Long> counts = new LinkedHashMap<>();
    Arrays.stream(Change.Kind.values()).forEach(kind -> counts.put(kind.label(), 0L));
    try (CsvOutput csv = task.csv(Profiles.CHANGES_CSV);
        DataFileWriter<ChangeRow> avro = task.avro(Profiles.CHANGES, 0, new ChangeRow())) {
      csv.row(Change.HEADER);
      while (buckets.next()) {
        List<Change> changes = new ArrayList<>();
        for (Change.Arrived arrived = new Change.Arrived(buckets); arrived.next(); ) {
          changes.add(arrived.change);
        }
        changes.sort(Change.ORDER);
        for (Change change : changes) {
          change.write(csv);
          avro.append(change.toRow());
          counts.merge(change.kind().label(), 1L, Long::sum);
        }
      }
    }
    return new Counts(ImmutableMap.copyOf(counts));
  }
}
