package kith.link.keys;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import kith.core.network.Parts;
import kith.link.counts.KeyStatistics;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.EdgesInput;
import kith.link.edges.KeyRules;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;

/** Puts the customers in place of the numbers in each {@link PairBatch}, and sends the pairs on. */
final class ListedPairs {
  private final KeyRules rules;
  private final Parts parts;
  private final Shuffle out;
  private final RowCounts[] counts;
  private final KeyStatistics statistics;

  ListedPairs(KeysJob job, Shuffle out, KeyStatistics statistics) {
    this.rules = job.rules();
    this.parts = job.parts();
    this.out = out;
    this.counts = RowCounts.forLinks(rules.links().size());
    this.statistics = statistics;
  }

  /** Takes the current bucket. */
  void resolve(Buckets buckets) throws IOException {
    Long2ObjectOpenHashMap<IntArrayList> ofBatch = new Long2ObjectOpenHashMap<>();
    for (KeysInput.PairEnd end = new KeysInput.PairEnd(buckets); end.next(); ) {
      IntArrayList customers = ofBatch.computeIfAbsent(end.batch, unused -> new IntArrayList());
      while (customers.size() <= end.number) {
        customers.add(0);
      }
      customers.set(
          end.number, end.position < 0 ? end.position : parts.start(end.part) + end.position);
    }
    for (KeysInput.Pairs some = new KeysInput.Pairs(buckets); some.next(); ) {
      send(some.rows(), PairBatch.linkOf(some.batch), ofBatch.get(some.batch).elements());
    }
  }

  private void send(KeysInput.Pair row, int link, int[] customers) throws IOException {
    int unknown = LeftOut.UNKNOWN_CUSTOMER.code();
    while (row.next()) {
      int source = customers[row.source];
      int target = customers[row.target];
      counts[link].name(source != unknown);
      counts[link].name(target != unknown);
      if (source < 0 || target < 0) {
        counts[link].leaveOut(LeftOut.ofCode(Math.min(source, target)));
      } else if (source == target) {
        counts[link].leaveOut(LeftOut.SAME_CUSTOMER);
      } else {
        double p = rules.probability(link, row.weight, 2);
        statistics.addPair(link, p);
        if (p > 0) {
          EdgesInput.SmallPair.sendKeyless(out, parts, source, target, link, p);
        }
      }
    }
  }

  void report(Task task) {
    RowCounts.report(task, counts);
  }
}
