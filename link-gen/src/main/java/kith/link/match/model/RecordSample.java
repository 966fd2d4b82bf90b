package kith.link.match.model;

import java.util.List;
import java.util.stream.Stream;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.FieldKind;
import kith.link.match.compare.Value;

/**
 * The first of a table's distinct records, in an order that is random and depends on their values
 * alone. A part q of the records has a part q * q of the pairs. So the sample grows with the square
 * root of the table, and always has about as many matches to learn from.
 *
 * @param records how many distinct records the table has
 */
public record RecordSample(List<FieldKind> kinds, List<CleanRecord> first, long records) {
  /** This gives 3,600 pairs for each pair per record that the table has. */
  private static final int PER_ROOT = 60;

  private static final int LEAST_FOR_FREQUENCIES = 50_000;

  /** The shapes of values show in so many. */
  private static final int FOR_SHAPES = 2000;

  public static int sizeFor(long records) {
    return (int)
        Math.min(
            (double) records,
            Math.max(LEAST_FOR_FREQUENCIES, PER_ROOT * Math.sqrt((double) records)));
  }

  /** How many of its records are searched for pairs. */
  int forPairs() {
    return (int) Math.min(first.size(), PER_ROOT * Math.sqrt((double) records));
  }

  /** How many pairs of the table there are for each among the first {@code count} records. */
  double pairsPerPair(int count) {
    double times = (double) records / Math.max(1, count);
    return times * times;
  }

  private Stream<Value> values(int field) {
    return first.stream()
        .map(record -> record.value(field))
        .filter(value -> !value.isMissing())
        .limit(FOR_SHAPES);
  }

  boolean hasSeveralWords(int field) {
    return kinds.get(field).hasWords()
        && 4 * values(field).filter(Value::hasSeveralWords).count() > values(field).count();
  }

  long distinctValues(int field) {
    return values(field).mapToLong(Value::hash).distinct().count();
  }

  /** 0 if the field is always missing. */
  int medianLength(int field) {
    int[] lengths = values(field).mapToInt(Value::length).sorted().toArray();
    return lengths.length == 0 ? 0 : lengths[lengths.length / 2];
  }
}
