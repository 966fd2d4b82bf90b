package kith.cluster.attributes;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;

/**
 * How many of some customers hold each value. The likeness of a customer to all of them then costs
 * one look-up for each of its values, however many they are.
 */
final class ValueCounts implements Serializable {
  private static final long serialVersionUID = 1;

  private final Long2IntOpenHashMap holders;
  private int size;

  /** The sum of the customers' numbers of values, also of those that a summary leaves out. */
  private long total;

  ValueCounts() {
    this(0);
  }

  private ValueCounts(int values) {
    holders = new Long2IntOpenHashMap(values, 0.5f);
  }

  int size() {
    return size;
  }

  int holders(long value) {
    return holders.get(value);
  }

  /** Counts a customer in for a sign of 1, and out for -1. */
  void count(long[] values, int sign) {
    size += sign;
    total += (long) sign * values.length;
    for (long value : values) {
      if (holders.addTo(value, sign) == -sign) {
        holders.remove(value);
      }
    }
  }

  void add(ValueCounts other) {
    size += other.size;
    total += other.total;
    holders.ensureCapacity(other.holders.size()); // Growing is slow when keys come in hash order.
    other
        .holders
        .long2IntEntrySet()
        .fastForEach(entry -> holders.addTo(entry.getLongKey(), entry.getIntValue()));
  }

  /** Writes a summary: no more than the {@code most} commonest values. */
  void write(Packer out, int most) {
    long[] values = values();
    if (values.length > most) {
      long[] rarity = new long[values.length];
      for (int i = 0; i < values.length; i++) {
        rarity[i] = -holders.get(values[i]);
      }
      LongArrays.radixSort(rarity, values);
    }
    int written = Math.min(most, values.length);
    out.putSmall(size).putLong(total).putSmall(written);
    for (int i = 0; i < written; i++) {
      out.putLong(values[i]).putSmall(holders.get(values[i]));
    }
  }

  static ValueCounts read(Unpacker in) {
    int size = in.getSmall();
    long total = in.getLong();
    int values = in.getSmall();
    ValueCounts counts = new ValueCounts(values);
    counts.size = size;
    counts.total = total;
    for (int i = 0; i < values; i++) {
      counts.holders.put(in.getLong(), in.getSmall());
    }
    return counts;
  }

  long[] values() {
    return holders.keySet().toLongArray();
  }

  /** The Tanimoto coefficient of some values with the average customer, a member's own left out. */
  double likeness(long[] values, boolean isMember) {
    int own = isMember ? 1 : 0;
    long shared = 0;
    for (long value : values) {
      shared += Math.max(0, holders.get(value) - own);
    }
    return shared == 0
        ? 0
        : (double) shared / ((long) (size - 2 * own) * values.length + total - shared);
  }

  /** The Tanimoto coefficient of the average pair of customers. */
  double cohesion() {
    long shared = 0;
    for (int count : holders.values().toIntArray()) {
      shared += (long) count * (count - 1);
    }
    return shared == 0 ? 0 : shared / (2.0 * total * (size - 1) - shared);
  }

  /**
   * How much these customers have in common beyond a random draw from everyone, in nats: the
   * log-likelihood ratio of each value that is more common here, less the cost of naming the value
   * and its count (Rissanen's description length).
   */
  double evidence(Population population) {
    long millinats = 0; // Whole numbers add up the same in any order.
    for (Long2IntMap.Entry entry : holders.long2IntEntrySet()) {
      int count = entry.getIntValue();
      double usual = population.share(entry.getLongKey());
      double rate = (count + usual) / (size + 1);
      if (count > 1 && rate > usual) {
        double gain =
            count * StrictMath.log(rate / usual)
                + (size - count) * StrictMath.log((1 - rate) / (1 - usual));
        millinats += Math.max(0, Math.round(1000 * (gain - StrictMath.log(size / usual))));
      }
    }
    return millinats / 1000.0;
  }

  /** The value with the greatest rarity at large, discounted steeply if some here lack it. */
  long signature(Population population) {
    long best = 0;
    double bestScore = 0;
    for (Long2IntMap.Entry entry : Long2IntMaps.fastIterable(holders)) {
      double rate = (double) entry.getIntValue() / size;
      double cube = rate * rate * rate;
      double score = cube * cube / population.share(entry.getLongKey());
      if (score > bestScore || (score == bestScore && entry.getLongKey() < best)) {
        best = entry.getLongKey();
        bestScore = score;
      }
    }
    return best;
  }

  /** The holders of the rarest value listed. No value that a summary left out has more. */
  int fewestHolders() {
    return holders.values().intStream().min().orElse(1);
  }
}
