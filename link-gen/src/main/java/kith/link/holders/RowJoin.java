package kith.link.holders;

import java.io.IOException;
import java.util.stream.IntStream;
import kith.core.collect.TextIndex;
import kith.link.attributes.CustomerValue;
import kith.link.config.Config;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.KeyRules;
import kith.link.keys.KeyHolder;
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
  private final long[] named;
  private final long[] known;

  RowJoin(Config config, RecordIndex records, PlaceJoin homes) {
    this.records = records;
    this.homes = homes;
    attributeCounts =
        IntStream.range(0, CustomerValue.ownerOfMeasure(config.measures().all().size()))
            .mapToObj(number -> new RowCounts(RowCounts.attribute(number)))
            .toArray(RowCounts[]::new);
    links = config.links().toArray(Link[]::new);
    linkCounts = RowCounts.forLinks(links.length);
    named = new long[links.length];
    known = new long[links.length];
  }

  void joinHoldings(Buckets buckets, Shuffle out) throws IOException {
    for (HoldersInput.Holding holding = new HoldersInput.Holding(buckets); holding.next(); ) {
      int record = records.find(holding.id);
      int link = holding.key.at(0);
      boolean shared = links[link].proximity() == null;
      if (shared && records.isCustomer(record)) {
        KeyHolder.send(
            out, holding.key, holding.weight, records.part(record), records.position(record));
      }
      // An ignored key goes on only so that `explain` can name it. Its mapper has counted the row.
      if (holding.weight == KeyRules.IGNORED) {
        continue;
      }
      named[link]++;
      known[link] += record == TextIndex.ABSENT ? 0 : 1;
      if (records.isCustomer(record)) {
        if (!shared && !homes.addKey(record, holding.key)) {
          linkCounts[link].leaveOut(LeftOut.NO_LOCATION);
        }
      } else if (links[link].pairs() != null) {
        // Both ends may be missing and the row must count once, so it is counted where they meet.
        KeyHolder.send(
            out, holding.key, holding.weight, 0, RecordIndex.whyNoCustomer(record).code());
      } else {
        linkCounts[link].leaveOut(RecordIndex.whyNoCustomer(record));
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
    for (int link = 0; link < links.length; link++) {
      task.counts().add(HoldersJob.NAMED + link, named[link]);
      task.counts().add(HoldersJob.KNOWN + link, known[link]);
    }
  }
}
