package kith.core.measure;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.util.List;

/** Some values of one column. They are decimals, so their sum is exact in any order. */
public record Tally(long count, BigDecimal sum, BigDecimal min, BigDecimal max) {
  public static Tally of(BigDecimal value) {
    return new Tally(1, value, value, value);
  }

  /** The inverse of {@link #toString}. */
  public static Tally parse(String text) {
    if (text.indexOf(' ') < 0) {
      return of(new BigDecimal(text));
    }
    List<String> parts = Splitter.on(' ').splitToList(text);
    return new Tally(
        Long.parseLong(parts.get(0)),
        new BigDecimal(parts.get(1)),
        new BigDecimal(parts.get(2)),
        new BigDecimal(parts.get(3)));
  }

  public Tally plus(Tally other) {
    return new Tally(
        count + other.count, sum.add(other.sum), min.min(other.min), max.max(other.max));
  }

  /** One value as itself, and several as their count, sum, least and greatest. */
  @Override
  public String toString() {
    return count == 1 ? sum.toString() : count + " " + sum + " " + min + " " + max;
  }
}
