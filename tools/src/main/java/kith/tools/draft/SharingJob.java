package kith.tools.draft;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.Seeds;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.file.Row;
import kith.table.value.Column;

/**
 * Counts the holders of each candidate key, in one pass over the whole tables. The first rows
 * cannot show that: a postcode of 150 customers among millions is there once.
 */
record SharingJob() implements Reduction {
  /** Of a larger table only some values are counted, each with all its holders. */
  private static final double WHOLE_BYTES = 32 << 20;

  private static final double LEAST_VALUES = 500;
  private static final int MAX_BAD_ROWS = 100_000;
  private static final String HOLDERS = "holders/";

  /** Columns that together may be a key, and the column that says whose it is. */
  record Candidate(SampledTable.Field holder, List<SampledTable.Field> parts) {
    SampledTable.Field first() {
      return parts.get(0);
    }
  }

  /** {@code badRows} has a table's name once for each of its malformed rows. */
  record Outcome(Map<Candidate, Sharing> sharing, Multiset<String> badRows) {}

  static Outcome run(Jobs jobs, List<Candidate> candidates) throws IOException {
    if (candidates.isEmpty()) {
      return new Outcome(Map.of(), ImmutableMultiset.of());
    }
    ImmutableSetMultimap.Builder<Table, String> columns = ImmutableSetMultimap.builder();
    for (Candidate candidate : candidates) {
      columns.put(tableOf(candidate), candidate.holder.name.text());
      candidate.parts.forEach(part -> columns.put(tableOf(candidate), part.name.text()));
    }
    Tables tables = new Tables(jobs.conf(), columns.build());
    tables.split(jobs);
    List<Counting> countings = new ArrayList<>();
    ListMultimap<Table, RowMapper> mappers = LinkedListMultimap.create();
    for (Candidate candidate : candidates) {
      Counting counting =
          new Counting(
              countings.size(),
              candidate.holder.name.text(),
              candidate.parts.stream().map(part -> part.name.text()).collect(toImmutableList()),
              Math.min(
                  1,
                  Math.max(
                      WHOLE_BYTES / tables.bytes(),
                      LEAST_VALUES / candidate.first().distinct.size())));
      countings.add(counting);
      mappers.put(tableOf(candidate), counting);
    }
    List<Source> sources = tables.sources(mappers);
    JobOutput output =
        jobs.shuffle(
            "counting shared values",
            sources,
            jobs.layoutFor(Source.bytesOf(sources)),
            new SharingJob());
    Map<Candidate, Sharing> sharing = new LinkedHashMap<>();
    for (Counting counting : countings) {
      ImmutableSortedMap.Builder<Integer, Long> byHolders = ImmutableSortedMap.naturalOrder();
      output
          .counts()
          .under(HOLDERS + counting.number + "/")
          .forEach((holders, values) -> byHolders.put(Integer.parseInt(holders), values));
      sharing.put(
          candidates.get(counting.number), new Sharing(byHolders.buildOrThrow(), counting.sampled));
    }
    tables.rejects().addFrom(jobs.conf(), output);
    return new Outcome(
        sharing,
        HashMultiset.create(
            Lists.transform(tables.rejects().inOrder(), row -> row.table().name())));
  }

  private static Table tableOf(Candidate candidate) {
    Table table = candidate.holder.owner().table;
    return new Table(
        table.name(),
        table.path(),
        table.text(),
        table.dateOrder(),
        table.timeZone(),
        table.missingWords(),
        MAX_BAD_ROWS);
  }

  private record Counting(int number, String holder, ImmutableList<String> parts, double sampled)
      implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) {
      Column customer = row.column(holder);
      List<Column> cells = parts.stream().map(row::column).toList();
      return position -> {
        long hash = number;
        for (Column cell : cells) {
          if (cell.lacksKey()) {
            return;
          }
          hash = Seeds.mix(hash, plainHash(cell.text()));
        }
        if (!customer.isMissing() && Seeds.uniform(0, hash) < sampled) {
          Holding.send(out, number, hash, customer.text().hash());
        }
      };
    }

    /** Leaves out ASCII's punctuation and letter case, which cleaning will mostly remove. */
    private static long plainHash(Bytes text) {
      long hash = 0;
      for (int i = 0; i < text.length(); i++) {
        int c = text.at(i);
        if (c < 0 || Character.isLetterOrDigit(c)) {
          hash = hash * 1_000_003 + (c | 0x20);
        }
      }
      return hash;
    }
  }

  /** The hashes of a value and of its holder. They are only counted, and link nobody. */
  private static final class Holding extends WireRecord {
    int candidate;
    long value;
    long holder;

    Holding(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int candidate, long value, long holder) throws IOException {
      out.to(out.layout().ofHash(value), OnlyTag.RECORD)
          .putSmall(candidate)
          .putLong(value)
          .putLong(holder);
    }

    @Override
    protected void read(Unpacker in) {
      candidate = in.getSmall();
      value = in.getLong();
      holder = in.getLong();
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) {
    // A candidate in the high half, and a number of holders in the low.
    Long2IntOpenHashMap values = new Long2IntOpenHashMap();
    while (buckets.next()) {
      LongOpenHashSet seen = new LongOpenHashSet();
      Long2LongOpenHashMap ofValue = new Long2LongOpenHashMap();
      for (Holding holding = new Holding(buckets); holding.next(); ) {
        if (seen.add(Seeds.mix(holding.value, holding.holder))) {
          ofValue.put(
              holding.value,
              ofValue.getOrDefault(holding.value, (long) holding.candidate << 32) + 1);
        }
      }
      ofValue.values().forEach((long entry) -> values.addTo(entry, 1));
    }
    for (Long2IntMap.Entry entry : values.long2IntEntrySet()) {
      task.counts()
          .add(
              HOLDERS + (entry.getLongKey() >> 32) + "/" + (int) entry.getLongKey(),
              entry.getIntValue());
    }
  }
}
