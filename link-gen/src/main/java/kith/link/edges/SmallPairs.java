package kith.link.edges;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.Stream;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.mapreduce.block.Buckets;

/** The records that say why two customers are linked outside big keys, for one bucket. */
final class SmallPairs {

  private final IntArrayList customers = new IntArrayList();
  private final IntArrayList others = new IntArrayList();
  private final IntArrayList otherSets = new IntArrayList();
  private final IntArrayList links = new IntArrayList();
  private final DoubleArrayList probabilities = new DoubleArrayList();
  private final TextList labels = new TextList();
  private final IntArrayList holders = new IntArrayList();
  private final IntArrayList firstHolders = new IntArrayList();
  private final IntArrayList holderHashes = new IntArrayList();
  private final Bytes view = new Bytes();

  /** Reads a bucket whose customers start at {@code first}, and returns the records of each. */
  IntLists load(Buckets buckets, int first, int width) {
    Stream.of(customers, others, otherSets, links, holders, firstHolders, holderHashes)
        .forEach(IntArrayList::clear);
    probabilities.clear();
    labels.clear();
    for (EdgesInput.SmallPair pair = new EdgesInput.SmallPair(buckets); pair.next(); ) {
      customers.add(pair.customer - first);
      others.add(pair.other);
      otherSets.add(pair.otherSet);
      links.add(pair.link);
      probabilities.add(pair.probability);
      labels.add(pair.label);
      holders.add(pair.holders);
      firstHolders.add(pair.firstHolder);
      holderHashes.add(pair.holderHash);
    }
    return IntLists.positions(width, customers);
  }

  /**
   * By other end, then link, then falling probability; and then by all else, so that the order of
   * arrival leaves no trace.
   */
  int compare(int a, int b) {
    int order = Integer.compare(other(a), other(b));
    order = order != 0 ? order : Integer.compare(link(a), link(b));
    order = order != 0 ? order : Double.compare(probability(b), probability(a));
    order = order != 0 ? order : labels.compare(a, b);
    order = order != 0 ? order : Integer.compare(holders(a), holders(b));
    order = order != 0 ? order : Integer.compare(firstHolder(a), firstHolder(b));
    return order != 0 ? order : Integer.compare(holderHash(a), holderHash(b));
  }

  int other(int record) {
    return others.getInt(record);
  }

  int otherSet(int record) {
    return otherSets.getInt(record);
  }

  int link(int record) {
    return links.getInt(record);
  }

  double probability(int record) {
    return probabilities.getDouble(record);
  }

  Bytes label(int record) {
    return labels.get(record, view);
  }

  int firstHolder(int record) {
    return firstHolders.getInt(record);
  }

  int holders(int record) {
    return holders.getInt(record);
  }

  int holderHash(int record) {
    return holderHashes.getInt(record);
  }
}
