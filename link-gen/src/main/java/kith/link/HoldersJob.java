package kith.link;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.config.Config;
import kith.core.config.Customers;
import kith.core.config.Link;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;

/**
 * Job 2: joins the rows of every link with the customers, by id, and emits (key, customer) pairs.
 * Without person codes an id is a customer, and this job numbers them.
 *
 * @param towns how many the towns table has
 * @param next the layout of the jobs that follow
 */
record HoldersJob(Config config, int towns, Layout next) implements Reduction {
  static final String PLACES_OUTPUT = "by-tile";
  static final String ATTRIBUTES_OUTPUT = "by-owner";
  static final String OUTPUT = "by-key";

  /** Counts, for each link, the ids that its rows name, and those among them that are known. */
  static final String NAMED = "named/";

  static final String KNOWN = "known/";

  /** Id, day. */
  static final int RECORD = 1;

  /** Id, part, place in the part. A person who is left out has a negative place of their own. */
  static final int PERSON = 2;

  /** Id, x, y, z, town plus one. */
  static final int PLACE = 3;

  /** Id, key, weight. */
  private static final int HOLDING = 4;

  /** Id, and the value behind its attribute's number. */
  static final int ATTRIBUTE = 5;

  /** The place of a record without a person code. */
  static final int NO_PERSON = Integer.MIN_VALUE;

  /** Says that the record with this id holds a key, whose first byte is its link's number. */
  static void hold(Shuffle out, Bytes id, Bytes key, double weight) throws IOException {
    out.by(id, HOLDING).putText(key).putWeight(weight);
  }

  static boolean hasAttributes(Config config) {
    return !config.attributes().isEmpty()
        || (config.customers() != null && config.customers().flag() != null);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(OUTPUT, next);
        Shuffle placesOut = config.location() == null ? null : task.spool(PLACES_OUTPUT, next);
        Shuffle townsOut = towns == 0 ? null : task.spool(ResidentsJob.INPUT, next);
        Shuffle attributesOut = hasAttributes(config) ? task.spool(ATTRIBUTES_OUTPUT, next) : null;
        Roster roster =
            PersonsJob.numbersCustomers(config) ? null : new Roster(task, config.selection())) {
      Join join =
          new Join(
              config,
              new PlaceJoin(config, townsOut),
              roster == null ? new TextIndex() : roster.keys());
      while (buckets.next()) {
        join.decimals.read(buckets.records(DecimalIds.TAG));
        if (roster == null) {
          join.readPersons(buckets.records(PERSON));
        } else {
          join.numberRecords(buckets.records(RECORD), roster, task.index());
        }
        if (placesOut != null) {
          join.readPlaces(buckets.records(PLACE));
        }
        join.emitHoldings(buckets.records(HOLDING), out);
        if (placesOut != null) {
          join.homes.emit(placesOut, join.parts, join.places);
        }
        if (attributesOut != null) {
          join.emitAttributes(buckets.records(ATTRIBUTE), attributesOut);
        }
      }
      join.report(task);
    }
  }

  private static final class Join {
    private final Config config;
    private final TextIndex ids;
    private final PlaceJoin homes;
    private final DecimalIds decimals = new DecimalIds();
    private final RowCounts[] attributes;
    private final IntArrayList parts = new IntArrayList();
    private final IntArrayList places = new IntArrayList();
    private final RowCounts records = new RowCounts(RowCounts.CUSTOMERS);
    private final RowCounts[] counts;
    private final long[] named;
    private final long[] known;
    private final Bytes id = new Bytes();
    private final Bytes key = new Bytes();

    Join(Config config, PlaceJoin homes, TextIndex ids) {
      this.homes = homes;
      this.attributes =
          IntStream.range(0, config.attributes().size())
              .mapToObj(number -> new RowCounts(RowCounts.attribute(number)))
              .toArray(RowCounts[]::new);
      this.config = config;
      this.ids = ids;
      this.counts = RowCounts.forLinks(config.links().size());
      this.named = new long[counts.length];
      this.known = new long[counts.length];
    }

    void readPersons(Unpacker in) throws IOException {
      ids.clear();
      parts.clear();
      places.clear();
      while (in.hasNext()) {
        int index = ids.add(decimals.checked(in.getText(id), 0));
        int part = in.getSmall();
        int place = in.getInt();
        if (index == places.size()) {
          parts.add(part);
          places.add(place);
        } else if (places.getInt(index) == NO_PERSON) {
          parts.set(index, part);
          places.set(index, place);
        } else if (place != NO_PERSON
            && (place != places.getInt(index) || part != parts.getInt(index))) {
          Customers customers = requireNonNull(config.customers());
          throw new InputException(
              Locations.show(new Path(customers.table().path()))
                  + ": the id "
                  + Masking.quote(id.toString())
                  + " has two different values in column '"
                  + customers.person()
                  + "'");
        }
      }
    }

    void numberRecords(Unpacker in, Roster roster, int part) throws IOException {
      roster.clear();
      IntArrayList indexOfRecord = new IntArrayList();
      while (in.hasNext()) {
        indexOfRecord.add(roster.add(decimals.checked(in.getText(id), 0), id, in.getInt()));
      }
      int[] numbered = roster.number();
      for (int record = 0; record < indexOfRecord.size(); record++) {
        if (numbered[indexOfRecord.getInt(record)] < 0) {
          records.leaveOut(LeftOut.ofCode(numbered[indexOfRecord.getInt(record)]));
        }
      }
      places.clear();
      places.addElements(0, numbered);
      parts.size(numbered.length);
      Arrays.fill(parts.elements(), part);
    }

    /** An address link's rows are the records that are customers. */
    void readPlaces(Unpacker in) throws IOException {
      homes.read(in, ids, places);
      long included = places.intStream().filter(place -> place >= 0).count();
      for (int link = 0; link < counts.length; link++) {
        if (config.links().get(link) instanceof Link.Nearby near && near.keys() == null) {
          counts[link].addRows(included);
          counts[link].leaveOut(LeftOut.NO_LOCATION, included - homes.locatedRecords());
        }
      }
    }

    void emitAttributes(Unpacker in, Shuffle out) throws IOException {
      while (in.hasNext()) {
        int index = ids.find(decimals.checked(in.getText(id), 0));
        int attribute = in.getText(key).at(0);
        if (index != TextIndex.ABSENT && places.getInt(index) >= 0) {
          AttributesJob.send(out, parts.getInt(index), places.getInt(index), key);
        } else if (attribute != AttributeMapper.FLAG) {
          attributes[attribute].leaveOut(
              index == TextIndex.ABSENT ? LeftOut.UNKNOWN_CUSTOMER : LeftOut.CUSTOMER_LEFT_OUT);
        }
      }
    }

    void emitHoldings(Unpacker in, Shuffle out) throws IOException {
      while (in.hasNext()) {
        int index = ids.find(decimals.checked(in.getText(id), 0));
        int link = in.getText(key).at(0);
        double weight = in.getWeight();
        if (weight == KeyRules.IGNORED) {
          // The mapper has counted the row. The key goes on only so that `explain` can name it.
          if (index != TextIndex.ABSENT
              && places.getInt(index) >= 0
              && config.links().get(link) instanceof Link.SharedKey) {
            KeysJob.hold(out, key, weight, parts.getInt(index), places.getInt(index));
          }
          continue;
        }
        named[link]++;
        known[link] += index == TextIndex.ABSENT ? 0 : 1;
        if (index != TextIndex.ABSENT && places.getInt(index) >= 0) {
          if (!(config.links().get(link) instanceof Link.Nearby)) {
            KeysJob.hold(out, key, weight, parts.getInt(index), places.getInt(index));
          } else if (!homes.hold(index, key)) {
            counts[link].leaveOut(LeftOut.NO_LOCATION);
          }
          continue;
        }
        LeftOut reason =
            index == TextIndex.ABSENT ? LeftOut.UNKNOWN_CUSTOMER : LeftOut.CUSTOMER_LEFT_OUT;
        if (config.links().get(link) instanceof Link.Pairs) {
          // Both ends may be missing, and the row must count once.
          KeysJob.hold(out, key, weight, 0, reason.code());
        } else {
          counts[link].leaveOut(reason);
        }
      }
    }

    void report(Task task) {

      RowCounts.report(task, attributes);
      RowCounts.report(task, records);
      RowCounts.report(task, counts);
      for (int link = 0; link < named.length; link++) {
        task.tally().add(NAMED + link, named[link]);
        task.tally().add(KNOWN + link, known[link]);
      }
    }
  }
}
