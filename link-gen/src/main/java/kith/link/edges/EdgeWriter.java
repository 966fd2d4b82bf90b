package kith.link.edges;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.core.collect.IntLists;
import kith.core.network.EdgeWeights;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/** Weighs and stores the ordinary edges: the pairs that have a reason beyond their big keys. */
final class EdgeWriter {
  // The two weights of an edge, as slots.
  private static final int WHOLE = 0;
  private static final int OF_GROUPS = 1;

  /** A lookup decodes a whole block of the file for one customer's edges. */
  private static final int BLOCK_BYTES = 4096;

  private final PartKeys keys;
  private final DataFileWriter<Edge> file;
  private final SmallPairs pairs = new SmallPairs();
  private final EdgeWeights weights = new EdgeWeights(2);
  private final IntArrayList bigKeys = new IntArrayList();
  private final List<Reason> spareReasons = new ArrayList<>();
  private final List<Reason> reasons = new ArrayList<>();
  private final Edge edge = new Edge(0, 0, 0.0, 0.0, reasons);
  private long stored;

  /** The edges whose ends share no big key. */
  private long beyondGroups;

  EdgeWriter(PartKeys keys, DataFileWriter<Edge> file) {
    this.keys = keys;
    this.file = file.setSyncInterval(BLOCK_BYTES);
    file.setFlushOnEveryBlock(false);
  }

  /**
   * Takes the current bucket, whose customers start at {@code first} and have these sets of big
   * keys.
   */
  void writeBucket(Buckets buckets, int first, int[] setOf) throws IOException {
    IntLists recordsOf = pairs.load(buckets, first, setOf.length);
    int[] records = recordsOf.values();
    IntComparator order = pairs::compare;
    for (int i = 0; i < setOf.length; i++) {
      int end = recordsOf.end(i);
      pairs.sortByOther(records, recordsOf.start(i), end);
      for (int from = recordsOf.start(i), to = from + 1; from < end; to++) {
        if (to == end || pairs.other(records[to]) != pairs.other(records[from])) {
          if (to - from > 1) {
            IntArrays.quickSort(records, from, to, order);
          }
          write(first + i, setOf[i], records, from, to);
          from = to;
        }
      }
    }
  }

  private void write(int customer, int set, int[] records, int from, int to) throws IOException {
    int other = pairs.other(records[from]);
    bigKeys.clear();
    keys.listShared(set, other, pairs.otherSet(records[from]), bigKeys);
    weigh(records, from, to);
    reasons.clear();
    for (int i = from; i < to; i++) {
      boolean listedAgain =
          i > from
              && pairs.link(records[i]) == pairs.link(records[i - 1])
              && !pairs.hasKey(records[i]);
      if (!listedAgain) {
        pairs.describe(customer, records[i], nextReason());
      }
    }
    edge.setCustomer(customer);
    edge.setOther(other);
    edge.setGroupProbability(weights.get(OF_GROUPS));
    edge.setProbability(Math.max(weights.get(WHOLE), weights.get(OF_GROUPS)));
    file.append(edge);
    stored++;
    beyondGroups += weights.get(OF_GROUPS) == 0 ? 1 : 0;
  }

  /** Merges the big keys with the other reasons. Both are by rising link, the best first. */
  private void weigh(int[] records, int from, int to) {
    weights.clear();
    for (int big = 0, small = from; big < bigKeys.size() || small < to; ) {
      if (small == to || (big < bigKeys.size() && precedes(bigKeys.getInt(big), records[small]))) {
        int key = bigKeys.getInt(big++);
        weights.addKey(WHOLE, keys.link(key), keys.probability(key));
        weights.addKey(OF_GROUPS, keys.link(key), keys.probability(key));
      } else {
        weights.addKey(WHOLE, pairs.link(records[small]), pairs.probability(records[small]));
        small++;
      }
    }
  }

  private boolean precedes(int bigKey, int record) {
    return keys.link(bigKey) == pairs.link(record)
        ? keys.probability(bigKey) > pairs.probability(record)
        : keys.link(bigKey) < pairs.link(record);
  }

  private Reason nextReason() {
    if (reasons.size() == spareReasons.size()) {
      spareReasons.add(new Reason(0, 0.0, new Utf8(), 0, 0, 0));
    }
    Reason reason = spareReasons.get(reasons.size());
    reasons.add(reason);
    return reason;
  }

  void report(Task task) {
    task.counts().add(EdgesJob.EDGE_ENDS, 2 * beyondGroups);
    task.counts().add(EdgesJob.STORED_EDGES, stored);
    task.count("Ordinary edges", stored);
  }
}
