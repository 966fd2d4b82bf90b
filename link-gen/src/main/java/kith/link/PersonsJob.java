package kith.link;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.config.Config;
import kith.core.config.Customers;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.TextList;
import kith.core.job.Unpacker;

/**
 * Job 1: what must be settled before rows can be joined by customer id. It numbers the persons, and
 * joins the two tables of each link with {@code via}. A config with neither does not need it.
 *
 * @param next the layout of {@link HoldersJob}
 */
record PersonsJob(Config config, Layout next) implements Reduction {
  static final String OUTPUT = "by-id";

  /** Counts, for each link, the keys that its {@code via} table offers. */
  static final String JOIN_KEYS = "join-keys/";

  /** Person code, id, day. */
  static final int RECORD = 1;

  /** Id. */
  static final int UNCODED_RECORD = 2;

  /** A join value for {@link DecimalIds}. */
  static final int DECIMAL_JOIN = 3;

  /** Link and join value, then 0, key and weight, or the code of why the key is left out. */
  static final int JOIN_KEY = 4;

  /** Link and join value, id. */
  static final int JOIN_ROW = 5;

  static boolean numbersCustomers(Config config) {
    return config.customers() != null && config.customers().person() != null;
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(OUTPUT, next);
        Roster roster = numbersCustomers(config) ? new Roster(task, config.selection()) : null) {
      Persons persons =
          roster == null
              ? null
              : new Persons(task.index(), requireNonNull(config.customers()), roster, out);
      ViaJoin join = new ViaJoin(config.links().size(), out);
      while (buckets.next()) {
        DecimalIds.forward(buckets.records(DecimalIds.TAG), out);
        if (persons != null) {
          persons.number(buckets);
        }
        join.join(buckets);
      }
      if (persons != null) {
        RowCounts.report(task, persons.counts);
        persons.busiest.report(task);
      }
      RowCounts.report(task, join.counts);
      for (int link = 0; link < join.offered.length; link++) {
        task.tally().add(JOIN_KEYS + link, join.offered[link]);
      }
    }
  }

  private static final class Persons {
    private final int part;
    private final Roster roster;
    private final Shuffle out;
    private final RowCounts counts = new RowCounts(RowCounts.CUSTOMERS);
    private final Folding folding = new Folding();
    private final TextList ids = new TextList();
    private final IntArrayList personOfId = new IntArrayList();
    private final Bytes code = new Bytes();
    private final Bytes id = new Bytes();
    private final boolean hidesCodes;
    private final BusiestPersons busiest;
    private int personsBefore;

    Persons(int part, Customers customers, Roster roster, Shuffle out) {
      this.hidesCodes = customers.hidesPerson();
      this.busiest = new BusiestPersons(hidesCodes);
      this.part = part;
      this.roster = roster;
      this.out = out;
    }

    void number(Buckets buckets) throws IOException {
      for (Unpacker in = buckets.records(RECORD); in.hasNext(); ) {
        in.getText(code);
        ids.add(in.getText(id));
        personOfId.add(roster.add(folding.fold(0, code, false), code, in.getInt()));
        if (hidesCodes) {
          roster.offerLabel(personOfId.topInt(), id);
        }
      }
      busiest.add(personOfId, roster);
      int[] places = roster.number();
      for (int record = 0; record < ids.size(); record++) {
        int person = personOfId.getInt(record);
        int place = places[person];
        if (place < 0) {
          counts.leaveOut(LeftOut.ofCode(place));
          place = -1 - personsBefore - person;
        }
        out.by(ids.get(record, id), HoldersJob.PERSON).putSmall(part).putInt(place);
      }
      for (Unpacker in = buckets.records(UNCODED_RECORD); in.hasNext(); ) {
        out.by(in.getText(id), HoldersJob.PERSON).putSmall(0).putInt(HoldersJob.NO_PERSON);
      }
      personsBefore += places.length;
      roster.clear();
      ids.clear();
      personOfId.clear();
    }
  }

  /** A hash join: a bucket's keys wait in memory, and its rows stream past them. */
  private static final class ViaJoin {
    private static final int END = -1;

    private final Shuffle out;
    private final RowCounts[] counts;
    private final long[] offered;
    private final TextIndex values = new TextIndex();
    private final DecimalIds decimals = new DecimalIds();

    /** For each join value, its latest key or the code of why it has none. */
    private final IntArrayList latestKey = new IntArrayList();

    private final IntArrayList earlierKey = new IntArrayList();
    private final TextList keys = new TextList();
    private final DoubleArrayList weights = new DoubleArrayList();
    private final Bytes value = new Bytes();
    private final Bytes key = new Bytes();
    private final Bytes id = new Bytes();

    ViaJoin(int links, Shuffle out) {
      this.out = out;
      this.counts = RowCounts.forLinks(links);
      this.offered = new long[links];
    }

    void join(Buckets buckets) throws IOException {
      decimals.read(buckets.records(DECIMAL_JOIN));
      for (Unpacker in = buckets.records(JOIN_KEY); in.hasNext(); ) {
        int index = values.add(decimals.checked(in.getText(value), 1));
        int reason = in.getSmall();
        if (index == latestKey.size()) {
          latestKey.add(reason < 0 ? reason : END);
        }
        if (reason == 0) {
          offered[value.at(0)]++;
          earlierKey.add(latestKey.set(index, keys.add(in.getText(key))));
          weights.add(in.getWeight());
        }
      }
      for (Unpacker in = buckets.records(JOIN_ROW); in.hasNext(); ) {
        int index = values.find(decimals.checked(in.getText(value), 1));
        in.getText(id);
        int held = index == TextIndex.ABSENT ? LeftOut.NO_KEY.code() : latestKey.getInt(index);
        LeftOut reason = held < 0 ? LeftOut.ofCode(held) : LeftOut.IGNORED_KEY;
        for (; held >= 0; held = earlierKey.getInt(held)) {
          HoldersJob.hold(out, id, keys.get(held, key), weights.getDouble(held));
          reason = weights.getDouble(held) == KeyRules.IGNORED ? reason : null;
        }
        if (reason != null) {
          counts[value.at(0)].leaveOut(reason);
        }
      }
      values.clear();
      latestKey.clear();
      earlierKey.clear();
      keys.clear();
      weights.clear();
    }
  }
}
