package kith.link.holders;

import java.io.IOException;
import java.util.stream.IntStream;
import kith.core.collect.TextIndex;
import kith.link.attributes.CustomerValue;
import kith.link.config.Config;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.KeyRules;
import kith.link.keys.KeysInput;
import kith.link.model.Link;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;

/** Finds the customer of each row of a link or attribute, and counts the rows that have none. */
final class RowJoin {
  private final RecordIndex records;
  private final PlaceJoin homes;
  private final RowCounts[] attributeCounts;

  // These arrays are indexed by the link's number.
  private final Link[] links;
  private final RowCounts[] linkCounts;

  RowJoin(Config config, RecordIndex records, PlaceJoin homes) {
    this.records = records;
    this.homes = homes;
    attributeCounts =
        IntStream.range(0, CustomerValue.ownerOfMeasure(config.measures().all().size()))
            .mapToObj(number -> new RowCounts(RowCounts.attribute(number)))
            .toArray(RowCounts[]::new);
    links = config.links().toArray(Link[]::new);
    linkCounts = RowCounts.forLinks(links.length);
  }

  void joinHoldings(Buckets buckets, Shuffle out) throws IOException {
    for (HoldersInput.Holding holding = new HoldersInput.Holding(buckets); holding.next(); ) {
      int record = records.find(holding.id);
      int link = holding.key.at(0);
      boolean shared = links[link].proximity() == null;
      if (shared && records.isCustomer(record)) {
        KeysInput.KeyHolder.send(
            out, holding.key, holding.weight, records.part(record), records.position(record));
      }
      // An ignored key goes on only so that `explain` can name it. Its mapper has counted the row.
      if (holding.weight == KeyRules.IGNORED) {
        continue;
      }
      linkCounts[link].name(record != TextIndex.ABSENT);
      if (!records.isCustomer(record)) {
        linkCounts[link].leaveOut(RecordIndex.whyNoCustomer(record));
      } else if (!shared && !homes.addKey(record, holding.key)) {
        linkCounts[link].leaveOut(LeftOut.NO_LOCATION);
      }
    }
  }

  /**
   * Both ends of a pair may be missing and its row must count once, so it is counted where they
   * meet.
   */
  void joinPairEnds(Buckets buckets, Shuffle out) throws IOException {
    for (HoldersInput.NumberedId end = new HoldersInput.NumberedId(buckets); end.next(); ) {
      int record = records.find(end.id);
      if (records.isCustomer(record)) {
        KeysInput.PairEnd.send(
            out, end.batch, end.number, records.part(record), records.position(record));
      } else {
        KeysInput.PairEnd.send(
            out, end.batch, end.number, 0, RecordIndex.whyNoCustomer(record).code());
      }
    }
  }

  void joinValues(Buckets buckets, Shuffle out) throws IOException {
    for (HoldersInput.Value row = new HoldersInput.Value(buckets); row.next(); ) {
      int record = records.find(row.id);
      if (records.isCustomer(record)) {
        CustomerValue.send(out, records.part(record), records.position(record), row.value);
      } else {
        attributeCounts[CustomerValue.ownerOf(row.value)].leaveOut(
            RecordIndex.whyNoCustomer(record));
      }
    }
  }

  void report(Task task) {
    RowCounts.report(task, attributeCounts);
    RowCounts.report(task, linkCounts);
  }
}
