package kith.link.edges;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.Stream;
import kith.core.avro.Reason;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.mapreduce.block.Buckets;
import org.apache.avro.util.Utf8;

/** The records that say why two customers are linked outside big keys, for one bucket. */
final class SmallPairs {
  // A record's fields lie together, since the records are visited in another order than they came.
  private static final int OTHER = 0;
  private static final int OTHER_SET = 1;
  private static final int LINK = 2;

  /** The record's place among those that have a key, or -1. */
  private static final int KEY = 3;

  private static final int FIELDS = 4;

  private final IntArrayList customers = new IntArrayList();
  private int[] fields = {};
  private double[] probabilities = {};

  private final TextList labels = new TextList();
  private final IntArrayList holders = new IntArrayList();
  private final IntArrayList firstHolders = new IntArrayList();
  private final IntArrayList holderHashes = new IntArrayList();
  private final Bytes view = new Bytes();
  private long[] order = {};

  /** Reads a bucket whose customers start at {@code first}, and returns the records of each. */
  IntLists load(Buckets buckets, int first, int width) {
    Stream.of(customers, holders, firstHolders, holderHashes).forEach(IntArrayList::clear);
    labels.clear();
    for (EdgesInput.SmallPair pair = new EdgesInput.SmallPair(buckets); pair.next(); ) {
      int record = customers.size();
      if (record == probabilities.length) {
        probabilities = DoubleArrays.grow(probabilities, record + 1);
        fields = Arrays.copyOf(fields, Math.multiplyExact(FIELDS, probabilities.length));
      }
      customers.add(pair.customer - first);
      fields[FIELDS * record + OTHER] = pair.other;
      fields[FIELDS * record + OTHER_SET] = pair.otherSet;
      fields[FIELDS * record + LINK] = pair.link;
      fields[FIELDS * record + KEY] =
          pair.holders == EdgesInput.SmallPair.KEYLESS ? -1 : addKey(pair);
      probabilities[record] = pair.probability;
    }
    return IntLists.positions(width, customers);
  }

  private int addKey(EdgesInput.SmallPair pair) {
    holders.add(pair.holders);
    firstHolders.add(pair.firstHolder);
    holderHashes.add(pair.holderHash);
    return labels.add(pair.label);
  }

  /** Puts some records in the order of their other ends. */
  void sortByOther(int[] records, int from, int to) {
    order = LongArrays.grow(order, to - from, 0);
    for (int i = from; i < to; i++) {
      order[i - from] = (long) other(records[i]) << Integer.SIZE | records[i];
    }
    Arrays.sort(order, 0, to - from);
    for (int i = from; i < to; i++) {
      records[i] = (int) order[i - from];
    }
  }

  /**
   * For the records of one pair: by link, then falling probability; and then by all else, so that
   * the order of arrival leaves no trace.
   */
  int compare(int a, int b) {
    int result = Integer.compare(link(a), link(b));
    result = result != 0 ? result : Double.compare(probability(b), probability(a));
    if (result != 0 || !hasKey(a)) {
      return result;
    }
    result = labels.compare(key(a), key(b));
    result = result != 0 ? result : holders.getInt(key(a)) - holders.getInt(key(b));
    result = result != 0 ? result : firstHolders.getInt(key(a)) - firstHolders.getInt(key(b));
    return result != 0
        ? result
        : Integer.compare(holderHashes.getInt(key(a)), holderHashes.getInt(key(b)));
  }

  int other(int record) {
    return fields[FIELDS * record + OTHER];
  }

  int otherSet(int record) {
    return fields[FIELDS * record + OTHER_SET];
  }

  int link(int record) {
    return fields[FIELDS * record + LINK];
  }

  double probability(int record) {
    return probabilities[record];
  }

  /** All records of one link are alike in this. */
  boolean hasKey(int record) {
    return key(record) >= 0;
  }

  private int key(int record) {
    return fields[FIELDS * record + KEY];
  }

  /** Fills in a record of this customer's. */
  void describe(int customer, int record, Reason reason) {
    int key = key(record);
    reason.setLink(link(record));
    reason.setProbability(probability(record));
    if (key < 0) {
      ((Utf8) reason.getLabel()).setByteLength(0);
      reason.setHolders(2);
      reason.setFirstHolder(Math.min(customer, other(record)));
      reason.setHolderHash(0);
    } else {
      labels.get(key, view).copyTo((Utf8) reason.getLabel());
      reason.setHolders(holders.getInt(key));
      reason.setFirstHolder(firstHolders.getInt(key));
      reason.setHolderHash(holderHashes.getInt(key));
    }
  }
}
