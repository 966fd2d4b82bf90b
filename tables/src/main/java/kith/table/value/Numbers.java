package kith.table.value;

import java.math.BigDecimal;
import java.util.List;
import kith.core.collect.Bytes;

/**
 * Reads decimal numbers as people write them: {@code 0.5}, {@code 0,5}, {@code 50%}, {@code 5E-1}.
 */
public final class Numbers {
  private static final int MAX_EXACT_DIGITS = 15;

  private Numbers() {}

  /** Whether there are cells, and each is a number. */
  public static boolean areAll(List<String> cells) {
    return !cells.isEmpty()
        && cells.stream().noneMatch(cell -> Double.isNaN(parse(Bytes.of(cell))));
  }

  /** NaN if the text is not a number. */
  public static double parse(Bytes text) {
    long digits = 0;
    int count = 0;
    double scale = 0;
    boolean negative = text.length() > 0 && text.at(0) == '-';
    for (int i = negative ? 1 : 0; i < text.length(); i++) {
      int c = text.at(i);
      if (c >= '0' && c <= '9' && ++count <= MAX_EXACT_DIGITS) {
        digits = 10 * digits + c - '0';
        scale *= 10;
      } else if ((c == '.' || c == ',') && scale == 0) {
        scale = 1;
      } else {
        return parseUnusual(text.toString());
      }
    }
    // Both operands are exact, so the quotient is the correctly rounded value.
    return count == 0 ? Double.NaN : (negative ? -digits : digits) / Math.max(1, scale);
  }

  /**
   * The length of a text without its fraction, if it is a whole number such as 2.0; else all of it.
   */
  public static int lengthAsWhole(Bytes text) {
    int point = text.length() - 1;
    while (point > 0 && text.at(point) == '0') {
      point--;
    }
    return point > 0
            && point < text.length() - 1
            && text.at(point) == '.'
            && text.toString().matches("-?\\d+\\.0+")
        ? point
        : text.length();
  }

  private static double parseUnusual(String text) {
    String plain = text.replace(',', '.').replace('\u2212', '-');
    if (plain.endsWith("%")) {
      plain = Blanks.trim(plain.substring(0, plain.length() - 1)) + "E-2";
    }
    try {
      return new BigDecimal(plain).doubleValue();
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** The text without the .0 that {@link #lengthAsWhole} leaves out. */
  public static String asWhole(String number) {
    Bytes text = Bytes.of(number);
    return text.view(text.array(), 0, lengthAsWhole(text)).toString();
  }
}
