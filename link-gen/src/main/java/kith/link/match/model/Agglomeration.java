package kith.link.match.model;

import com.google.common.primitives.Doubles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.collect.DisjointSets;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.Comparison;

/**
 * Joins scored records into persons. It takes the pairs from the most likely down, and merges their
 * two clusters if those, judged as wholes, are one person with more than a threshold's probability.
 * So a record that fits two relatives joins one of them, and does not chain them together.
 */
public final class Agglomeration {
  /** A less likely pair is not kept. A kept one may still be merged on its clusters' evidence. */
  public static final double LEAST_KEPT = 0.05;

  /** A cluster is judged by so many of its records. */
  private static final int REPRESENTATIVES = 4;

  private final Comparer comparer;
  private final Mixture mixture;
  private final double threshold;
  private final List<CleanRecord> records;
  private final List<String> codes;
  private final DisjointSets sets;

  // These are kept for the root of each set.
  private final IntArrayList[] members;
  private final double[] probabilities;

  /** The pairs of clusters that were refused, and how many records they had then. */
  private final Long2IntOpenHashMap refused = new Long2IntOpenHashMap();

  /** Two records, by their places, and the probability that they are one person. */
  public interface Pair {
    int a();

    int b();

    double probability();
  }

  /**
   * One cluster.
   *
   * @param members places among the records
   * @param probability that of the least likely merge; for a lone record, that its copies are one
   *     person
   */
  public record Person(IntList members, String code, double probability) {}

  /** {@code codes} has each record's person code, or an empty text. Two codes are never merged. */
  public Agglomeration(
      Comparer comparer,
      Mixture mixture,
      double threshold,
      List<CleanRecord> records,
      List<String> codes) {
    this.threshold = threshold;
    this.comparer = comparer;
    this.mixture = mixture;
    this.records = records;
    this.codes = new ArrayList<>(codes);
    sets = new DisjointSets(records.size());
    members = new IntArrayList[records.size()];
    Arrays.setAll(members, record -> IntArrayList.of(record));
    probabilities = new double[records.size()];
    Arrays.fill(probabilities, 1);
  }

  /** The persons who have more than one row. Equally likely pairs are taken by their places. */
  public List<Person> cluster(List<? extends Pair> pairs) {
    List<Pair> ordered = new ArrayList<>(pairs);
    ordered.sort(Agglomeration::compare);
    ordered.forEach(this::consider);
    List<Person> persons = new ArrayList<>();
    for (int record = 0; record < records.size(); record++) {
      CleanRecord own = records.get(record);
      if (sets.find(record) == record && (members[record].size() > 1 || own.copies() > 1)) {
        double probability =
            members[record].size() > 1
                ? probabilities[record]
                : mixture.probability(comparer.compare(own, own));
        if (probability > threshold) {
          persons.add(new Person(members[record], codes.get(record), probability));
        }
      }
    }
    return persons;
  }

  private static int compare(Pair one, Pair other) {
    int order = Double.compare(other.probability(), one.probability());
    order = order != 0 ? order : Integer.compare(one.a(), other.a());
    return order != 0 ? order : Integer.compare(one.b(), other.b());
  }

  private void consider(Pair pair) {
    int a = Math.min(sets.find(pair.a()), sets.find(pair.b()));
    int b = Math.max(sets.find(pair.a()), sets.find(pair.b()));
    if (a == b
        || (!codes.get(a).isEmpty()
            && !codes.get(b).isEmpty()
            && !codes.get(a).equals(codes.get(b)))) {
      return;
    }
    int size = members[a].size() + members[b].size();
    long both = (long) a << Integer.SIZE | b;
    if (refused.get(both) == size) {
      return;
    }
    double probability =
        size == 2
            ? pair.probability()
            : probability(representatives(pair.a()), representatives(pair.b()));
    if (probability <= threshold) {
      refused.put(both, size);
      return;
    }
    sets.union(a, b);
    int larger = members[a].size() >= members[b].size() ? a : b;
    members[larger].addAll(members[a + b - larger]);
    members[a] = members[larger];
    probabilities[a] = Doubles.min(probability, probabilities[a], probabilities[b]);
    codes.set(a, codes.get(codes.get(a).isEmpty() ? b : a));
  }

  /** The record itself, and others of its cluster from the earliest to the latest. */
  private IntList representatives(int record) {
    IntArrayList all = members[sets.find(record)];
    if (all.size() <= REPRESENTATIVES) {
      return all;
    }
    IntArrayList chosen = IntArrayList.of(record);
    for (int i = 0; i < REPRESENTATIVES - 1; i++) {
      chosen.add(all.getInt(i * all.size() / (REPRESENTATIVES - 1)));
    }
    return chosen;
  }

  private double probability(IntList one, IntList other) {
    List<Comparison> pairs = new ArrayList<>();
    for (int a : one.toIntArray()) {
      for (int b : other.toIntArray()) {
        pairs.add(comparer.compare(records.get(a), records.get(b)));
      }
    }
    int[] fewest = new int[pairs.get(0).fields()];
    Arrays.setAll(fewest, field -> Math.min(holders(one, field), holders(other, field)));
    return mixture.probability(pairs, fewest);
  }

  private int holders(IntList cluster, int field) {
    int count = 0;
    for (int i = 0; i < cluster.size(); i++) {
      count += records.get(cluster.getInt(i)).value(field).isMissing() ? 0 : 1;
    }
    return count;
  }
}
