package kith.link;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.link.clean.Cleaning;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.RowFilter;
import kith.link.rows.KeyReader;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.file.Row;

/**
 * A job for {@code inspect} that tries the cleanings on links that have none. For each it counts
 * the keys that would be joined to another: the distinct keys before, less the distinct keys after.
 */
record CleaningTrial() implements Reduction {
  /** Without letters {@code digits} does what the first does, and with them it joins strangers. */
  private static final ImmutableList<Cleaning> TRIED =
      ImmutableList.of(Cleaning.ALPHANUMERIC, Cleaning.NAME, Cleaning.ADDRESS);

  private static final String JOINED = "joined/";

  /** By link, the keys that each cleaning would join, where there are any. */
  static ImmutableTable<String, Cleaning, Long> run(Jobs jobs, Tables tables, List<Link> links)
      throws IOException {
    ListMultimap<Table, RowMapper> mappers = LinkedListMultimap.create();
    for (int number = 0; number < links.size(); number++) {
      KeyColumn keys = links.get(number).keys();
      if (keys != null && links.get(number).couldBeCleaned()) {

        mappers.put(keys.keyTable(), new Trying(number, keys, keys.keyFilter().prepare(tables)));
      }
    }
    if (mappers.isEmpty()) {
      return ImmutableTable.of();
    }
    List<Source> sources = tables.sources(mappers);
    Counts counts =
        jobs.shuffle(
                "trying cleanings",
                sources,
                jobs.layoutFor(Source.bytesOf(sources)),
                new CleaningTrial())
            .counts();
    ImmutableTable.Builder<String, Cleaning, Long> joined = ImmutableTable.builder();
    for (int trial = 0; trial < links.size() * TRIED.size(); trial++) {
      if (counts.get(JOINED + trial) > 0) {
        joined.put(
            links.get(trial / TRIED.size()).name(),
            TRIED.get(trial % TRIED.size()),
            counts.get(JOINED + trial));
      }
    }
    return joined.buildOrThrow();
  }

  /** Names are tried on several words without a digit, and addresses on words and digits. */
  private static boolean suits(Cleaning cleaning, Bytes key) {
    if (!cleaning.hasWords()) {
      return true;
    }
    boolean digit = false;
    boolean space = false;
    boolean word = false;
    for (int i = 1, letters = 0; i < key.length(); i++) {
      int c = key.at(i);
      digit |= c >= '0' && c <= '9';
      space |= c == ' ' || c == ',';
      letters = c > '9' || c < 0 ? letters + 1 : 0;
      word |= letters >= 3;
    }
    return space && word && digit == (cleaning == Cleaning.ADDRESS);
  }

  /**
   * Most codes have only letters and digits, so that {@code alphanumeric} leaves them as they are.
   */
  private static boolean isBare(Bytes key) {
    boolean bare = true;
    for (int i = 1; i < key.length(); i++) {
      int c = key.at(i);
      bare &= (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z');
    }
    return bare;
  }

  private record Trying(int link, KeyColumn keys, RowFilter.Prepared where) implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
      BooleanSupplier passes = where.on(row);
      KeyReader plain =
          new KeyReader(task.conf(), new KeyReader.Spec(link, keys, new KeyForm.Plain()), row);
      List<KeyReader> cleaned = new ArrayList<>();
      for (Cleaning cleaning : TRIED) {
        cleaned.add(
            new KeyReader(
                task.conf(),
                new KeyReader.Spec(link, keys, new KeyForm.Cleaned(cleaning.cleaner())),
                row));
      }
      return position -> {
        if (!passes.getAsBoolean() || plain.read() != null) {
          return;
        }
        if (isBare(plain.key())) {
          long hash = plain.key().hash();
          Spelling.send(out, link * TRIED.size(), hash, hash);
        } else {
          for (int i = 0; i < TRIED.size(); i++) {
            if (suits(TRIED.get(i), plain.key()) && cleaned.get(i).read() == null) {
              Spelling.send(
                  out, link * TRIED.size() + i, cleaned.get(i).key().hash(), plain.key().hash());
            }
          }
        }
      };
    }
  }

  /** The hashes of a key after a cleaning and before it. They are only counted, and link nobody. */
  private static final class Spelling extends WireRecord {
    int trial;
    long after;
    long before;

    Spelling(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int trial, long after, long before) throws IOException {
      out.to(out.layout().ofHash(after), OnlyTag.RECORD)
          .putSmall(trial)
          .putLong(after)
          .putLong(before);
    }

    @Override
    protected void read(Unpacker in) {
      trial = in.getSmall();
      after = in.getLong();
      before = in.getLong();
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) {
    Multiset<Integer> joined = HashMultiset.create();
    LongOpenHashSet before = new LongOpenHashSet();
    LongOpenHashSet after = new LongOpenHashSet();
    while (buckets.next()) {
      for (Spelling key = new Spelling(buckets); key.next(); ) {
        if (before.add(key.before + key.trial) && !after.add(key.after + key.trial)) {
          joined.add(key.trial);
        }
      }
      before.clear();
      after.clear();
    }
    joined.forEachEntry((trial, count) -> task.counts().add(JOINED + trial, count));
  }
}
