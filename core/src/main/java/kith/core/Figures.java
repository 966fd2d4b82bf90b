package kith.core;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as people read them, in the terminal and in the report. */
public final class Figures {
  private Figures() {}

  /** With a comma between the thousands, in every locale. */
  public static String grouped(long count) {
    return Long.toString(count).replaceAll("(?<=\\d)(?=(\\d{3})+$)", ",");
  }

  /** Such as "1 member" or "2,000 members". */
  public static String counted(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String probability(double value) {
    return significant(value, 7);
  }

  public static String significant(double value, int digits) {
    return new BigDecimal(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }
}
