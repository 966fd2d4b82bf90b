package kith.tools.draft;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kith.core.Seeds;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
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
 * cannot show that: a postcode of 150 customers among millions is there once. The keys of a joined
 * table find their customers in that pass, and are counted in a second.
 */
record SharingJob(Layout layout) implements Reduction {
  /** Of a larger table only some values are counted, each with all its holders. */
  private static final double WHOLE_BYTES = 32 << 20;

  private static final double LEAST_VALUES = 500;
  private static final int MAX_BAD_ROWS = 100_000;
  private static final String HOLDERS = "holders/";
  private static final String JOINED = "joined";

  private enum Tag {
    OWNER,
    JOINING,
    HOLDING
  }

  /** Columns that together may be a key, and the way to whose it is. */
  record Candidate(Relations.Route route, List<SampledTable.Field> parts) {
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
      Stream.concat(
              candidate.parts.stream(),
              Stream.of(
                  candidate.route.holder(), candidate.route.joined(), candidate.route.customer()))
          .filter(Objects::nonNull)
          .forEach(field -> columns.put(tableOf(field), field.name.text()));
    }
    Tables tables = new Tables(jobs.conf(), columns.build());
    tables.split(jobs);
    List<Counting> countings = new ArrayList<>();
    ListMultimap<Table, RowMapper> mappers = LinkedListMultimap.create();
    List<Relations.Route> joins =
        candidates.stream()
            .map(Candidate::route)
            .filter(route -> route.joined() != null)
            .distinct()
            .toList();
    for (Relations.Route route : joins) {
      mappers.put(
          tableOf(route.customer()),
          new Owning(
              joins.indexOf(route),
              requireNonNull(route.joined()).name.text(),
              route.customer().name.text()));
    }
    for (Candidate candidate : candidates) {
      Counting counting =
          new Counting(
              countings.size(),
              joins.indexOf(candidate.route),
              candidate.route.holder().name.text(),
              candidate.parts.stream().map(part -> part.name.text()).collect(toImmutableList()),
              Math.min(
                  1,
                  Math.max(
                      WHOLE_BYTES / tables.bytes(),
                      LEAST_VALUES / candidate.first().distinct.size())));
      countings.add(counting);
      mappers.put(tableOf(candidate.first()), counting);
    }
    List<Source> sources = tables.sources(mappers);
    Layout layout = jobs.layoutFor(Source.bytesOf(sources));
    JobOutput output =
        jobs.shuffle("counting shared values", sources, layout, new SharingJob(layout));
    if (!joins.isEmpty()) {
      output
          .counts()
          .addAll(
              jobs.shuffle(
                      "counting joined values",
                      output.spools(jobs.conf(), JOINED),
                      layout,
                      new SharingJob(layout))
                  .counts());
    }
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

  private static Table tableOf(SampledTable.Field field) {
    Table table = field.owner().table;
    return new Table(
        table.name(),
        table.path(),
        table.text(),
        table.dateOrder(),
        table.timeZone(),
        table.missingWords(),
        MAX_BAD_ROWS);
  }

  /** Says which customers have each value of a join. */
  private record Owning(int join, String column, String customer) implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) {
      Column joined = row.column(column);
      Column id = row.column(customer);
      return position -> {
        if (!joined.isMissing() && !id.isMissing()) {
          Hashes.send(out, Tag.OWNER, 0, Seeds.mix(join, joined.key().hash()), id.text().hash());
        }
      };
    }
  }

  /** {@code join} is -1 if {@code holder} names the customer. */
  private record Counting(
      int number, int join, String holder, ImmutableList<String> parts, double sampled)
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
        if (customer.isMissing() || Seeds.uniform(0, hash) >= sampled) {
          return;
        }
        if (join < 0) {
          Hashes.send(out, Tag.HOLDING, number, hash, customer.text().hash());
        } else {
          Hashes.send(out, Tag.JOINING, number, Seeds.mix(join, customer.key().hash()), hash);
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

  /**
   * The hashes of a value and its holder, of a join value and its owner, or of a join value and a
   * value. They are only counted, and link nobody.
   */
  private static final class Hashes extends WireRecord {
    int candidate;
    long first;
    long second;

    Hashes(Buckets buckets, Tag tag) {
      super(buckets.records(tag));
    }

    static void send(Shuffle out, Tag tag, int candidate, long first, long second)
        throws IOException {
      out.to(out.layout().ofHash(first), tag).putSmall(candidate).putLong(first).putLong(second);
    }

    @Override
    protected void read(Unpacker in) {
      candidate = in.getSmall();
      first = in.getLong();
      second = in.getLong();
    }
  }

  private static void join(Buckets buckets, Shuffle out) throws IOException {
    SetMultimap<Long, Long> owners = HashMultimap.create();
    for (Hashes owner = new Hashes(buckets, Tag.OWNER); owner.next(); ) {
      owners.put(owner.first, owner.second);
    }
    for (Hashes row = new Hashes(buckets, Tag.JOINING); row.next(); ) {
      for (long owner : owners.get(row.first)) {
        Hashes.send(out, Tag.HOLDING, row.candidate, row.second, owner);
      }
    }
  }

  private static void count(Buckets buckets, Long2IntOpenHashMap values) {
    LongOpenHashSet seen = new LongOpenHashSet();
    Long2LongOpenHashMap ofValue = new Long2LongOpenHashMap();
    for (Hashes holding = new Hashes(buckets, Tag.HOLDING); holding.next(); ) {
      if (seen.add(Seeds.mix(holding.first, holding.second))) {
        ofValue.put(
            holding.first, ofValue.getOrDefault(holding.first, (long) holding.candidate << 32) + 1);
      }
    }
    ofValue.values().forEach((long entry) -> values.addTo(entry, 1));
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    // A candidate in the high half, and a number of holders in the low.
    Long2IntOpenHashMap values = new Long2IntOpenHashMap();
    try (Shuffle out = task.spool(JOINED, layout)) {
      while (buckets.next()) {
        join(buckets, out);
        count(buckets, values);
      }
    }
    for (Long2IntMap.Entry entry : values.long2IntEntrySet()) {
      task.counts()
          .add(
              HOLDERS + (entry.getLongKey() >> 32) + "/" + (int) entry.getLongKey(),
              entry.getIntValue());
    }
  }
}
