package kith.link;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.Shuffle;
import kith.core.job.TextList;
import kith.core.job.Unpacker;
import kith.core.network.IntLists;
import kith.core.network.Parts;

/** The records that say why two customers are linked outside big keys, for one bucket. */
final class SmallPairs {
  /**
   * Customer, other, the other's key set plus one, link, probability, label, holders, first holder,
   * hash of the holders.
   */
  static final int TAG = 1;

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

  /** Emits every pair among the holders of a key. */
  static void emit(
      Shuffle out, Parts parts, IntList holders, int link, double probability, Bytes label)
      throws IOException {
    int first = Integer.MAX_VALUE;
    int hash = 0;
    for (int i = 0; i < holders.size(); i++) {
      first = Math.min(first, holders.getInt(i));
      hash += label.length() == 0 ? 0 : HashCommon.murmurHash3(holders.getInt(i) + 1);
    }
    for (int i = 0; i < holders.size(); i++) {
      for (int j = 0; j < i; j++) {
        // All records of one pair go to the same end, so that they meet.
        int low = Math.min(holders.getInt(i), holders.getInt(j));
        out.by(parts, low, TAG)
            .putInt(Math.max(holders.getInt(i), holders.getInt(j)))
            .putSmall(0)
            .putSmall(link)
            .putWeight(probability)
            .putText(label)
            .putSmall(holders.size())
            .putInt(first)
            .putSmall(hash);
      }
    }
  }

  /** Sends each record on to its other end, with the key set of the end that it leaves. */
  static void turnAround(Unpacker in, Shuffle out, Parts parts, IntUnaryOperator setOf)
      throws IOException {
    Bytes label = new Bytes();
    while (in.hasNext()) {
      int customer = in.getInt();
      Packer record =
          out.by(parts, in.getInt(), TAG).putInt(customer).putSmall(setOf.applyAsInt(customer) + 1);
      in.getSmall();
      record
          .putSmall(in.getSmall())
          .putWeight(in.getWeight())
          .putText(in.getText(label))
          .putSmall(in.getSmall())
          .putInt(in.getInt())
          .putSmall(in.getSmall());
    }
  }

  /** Reads a bucket whose customers start at {@code first}, and returns the records of each. */
  IntLists read(Unpacker in, int first, int width) throws IOException {
    Stream.of(customers, others, otherSets, links, holders, firstHolders, holderHashes)
        .forEach(IntArrayList::clear);
    probabilities.clear();
    labels.clear();
    while (in.hasNext()) {
      customers.add(in.getInt() - first);
      others.add(in.getInt());
      otherSets.add(in.getSmall() - 1);
      links.add(in.getSmall());
      probabilities.add(in.getWeight());
      labels.add(in.getText(view));
      holders.add(in.getSmall());
      firstHolders.add(in.getInt());
      holderHashes.add(in.getSmall());
    }
    return IntLists.positions(width, customers);
  }

  /** By other end, then link, then falling probability; and total, so that files repeat exactly. */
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
