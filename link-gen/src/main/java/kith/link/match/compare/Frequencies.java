package kith.link.match.compare;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.List;

/**
 * How common each value and word of one field is, from a sample of the records.
 *
 * <p>The chance that a stranger has a value that r records of the sample have is (r - d) / n. The
 * discount d = n1 / (n1 + 2 n2), from the numbers of values seen once and twice, is Ney's (1994).
 * It makes a value that the sample lacks as rare as it is in the whole table, however small the
 * sample.
 */
public final class Frequencies implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * A table of two rows does not show that everyone has the same name. So many others are assumed.
   */
  private static final int UNSEEN_STRANGERS = 30;

  /** By hash, and only what was seen twice. A collision makes a value seem more common. */
  private final Int2IntOpenHashMap values = new Int2IntOpenHashMap();

  private final Int2IntOpenHashMap words = new Int2IntOpenHashMap();
  private final double total;
  private final double discount;

  /** {@code sample} has a value for each record. */
  public Frequencies(FieldKind kind, List<Value> sample) {
    Int2IntOpenHashMap allValues = new Int2IntOpenHashMap(sample.size());
    Int2IntOpenHashMap allWords = new Int2IntOpenHashMap();
    int present = 0;
    for (Value value : sample) {
      if (!value.isMissing()) {
        present++;
        allValues.addTo(hash(value), 1);
        if (kind.hasWords()) {
          for (Value word : value.words()) {
            allWords.addTo(hash(word), 1);
          }
        }
      }
    }
    int once = keepRepeated(allValues, values);
    keepRepeated(allWords, words);
    long twice = values.values().intStream().filter(count -> count == 2).count();
    total = present + (kind == FieldKind.CATEGORY ? 2 : UNSEEN_STRANGERS);
    discount = once / (once + 2.0 * (twice + 1));
  }

  /** Returns how many were seen only once. */
  @CanIgnoreReturnValue
  private static int keepRepeated(Int2IntOpenHashMap all, Int2IntOpenHashMap repeated) {
    all.int2IntEntrySet()
        .fastForEach(entry -> {
          if (entry.getIntValue() > 1) {
            repeated.put(entry.getIntKey(), entry.getIntValue());
          }
        });
    return all.size() - repeated.size();
  }

  private static int hash(Value text) {
    return (int) text.hash();
  }

  /**
   * The chance that a stranger has this value.
   *
   * @param own how many of the records being compared have it and are in the sample
   */
  double ofValue(Value value, int own) {
    return share(values.get(hash(value)), own);
  }

  double ofWord(Value word, int own) {
    return share(words.get(hash(word)), own);
  }

  private double share(int count, int own) {
    return Math.min(1, (Math.max(0, count - own) + 1 - discount) / total);
  }
}
