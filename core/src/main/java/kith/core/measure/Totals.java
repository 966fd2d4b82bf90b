package kith.core.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The measures of one customer, or of a set of them. */
public final class Totals {
  private static final MathContext QUOTIENTS = new MathContext(10);

  private final List<Measure> measures;
  private final @Nullable Tally[] tallies;

  public Totals(List<Measure> measures) {
    this.measures = measures;
    tallies = new Tally[measures.size()];
  }

  public void add(int measure, Tally more) {
    Tally before = tallies[measure];
    tallies[measure] = before == null ? more : before.plus(more);
  }

  public void addAll(Totals other) {
    for (int measure = 0; measure < tallies.length; measure++) {
      Tally more = other.tally(measure);
      if (more != null) {
        add(measure, more);
      }
    }
  }

  /** Null if there is no value of that measure's column. */
  public @Nullable Tally tally(int measure) {
    return tallies[measure];
  }

  /** Null where it is undefined: a mean of nothing, or a ratio to 0. */
  public @Nullable BigDecimal value(int number) {
    Measure measure = measures.get(number);
    Tally tally = tallies[number];
    return switch (measure.kind()) {
      case SUM -> tally == null ? BigDecimal.ZERO : tally.sum();
      case COUNT -> BigDecimal.valueOf(tally == null ? 0 : tally.count());
      case MEAN -> tally == null ? null : quotient(tally.sum(), BigDecimal.valueOf(tally.count()));
      case MIN -> tally == null ? null : tally.min();
      case MAX -> tally == null ? null : tally.max();
      case RATIO -> quotient(value(measure.of().get(0)), value(measure.of().get(1)));
    };
  }

  private static @Nullable BigDecimal quotient(@Nullable BigDecimal a, @Nullable BigDecimal b) {
    return a == null || b == null || b.signum() == 0 ? null : a.divide(b, QUOTIENTS);
  }

  /** Each measure as a CSV file has it; empty where it is undefined. */
  public List<String> cells() {
    List<String> cells = new ArrayList<>(tallies.length);
    for (int measure = 0; measure < tallies.length; measure++) {
      BigDecimal value = value(measure);
      cells.add(value == null ? "" : value.stripTrailingZeros().toPlainString());
    }
    return cells;
  }
}
