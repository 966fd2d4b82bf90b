package kith.core.storage;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;

/**
 * Formats numbers without allocating; the JDK's formatters would be most of the cost of a CSV row.
 */
final class Decimals {
  private static final int DIGITS = 10;
  private static final int MAX_DECIMALS = 22;
  private static final double[] POWERS =
      IntStream.rangeClosed(0, MAX_DECIMALS)
          .mapToDouble(power -> Double.parseDouble("1e" + power))
          .toArray();

  private final byte[] buffer = new byte[32];
  private final Bytes text = new Bytes();

  Bytes format(long value) {
    return write(Math.abs(value), 0, value < 0);
  }

  /** {@link #DIGITS} significant digits, or all whole ones. */
  Bytes format(double value) {
    double size = Math.abs(value);
    if (size < 1e18 && (size == Math.rint(size) || size >= POWERS[DIGITS])) {
      return format(Math.round(value));
    }
    int decimals = 0;
    while (decimals < MAX_DECIMALS && size * POWERS[decimals] < POWERS[DIGITS - 1]) {
      decimals++;
    }
    if (decimals == MAX_DECIMALS || !(size < 1e18)) {
      return Bytes.of(
          new BigDecimal(value).round(new MathContext(DIGITS)).stripTrailingZeros().toString());
    }
    long digits = Math.round(size * POWERS[decimals]);
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
      digits /= 10;
    }
    return write(digits, decimals, value < 0);
  }

  private Bytes write(long digits, int decimals, boolean negative) {
    int start = buffer.length;
    for (int written = 0; digits > 0 || written <= decimals; written++) {
      if (written == decimals && decimals > 0) {
        buffer[--start] = '.';
      }
      buffer[--start] = (byte) ('0' + digits % 10);
      digits /= 10;
    }
    if (negative) {
      buffer[--start] = '-';
    }
    return text.view(buffer, start, buffer.length - start);
  }
}
