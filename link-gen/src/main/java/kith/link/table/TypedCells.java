package kith.link.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Locale;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;

/** The text of Avro's and Parquet's typed values, as a CSV export of them would have it. */
final class TypedCells {
  /** Past this a double no longer holds every whole number. */
  private static final double EXACT_LIMIT = 0x1p53;

  private TypedCells() {}

  static String day(long epochDay) {
    return LocalDate.ofEpochDay(epochDay).toString();
  }

  /** The day in UTC. */
  static String timestamp(long ticks, long ticksPerSecond) {
    return day(Math.floorDiv(Math.floorDiv(ticks, ticksPerSecond), Duration.ofDays(1).toSeconds()));
  }

  static String decimal(BigInteger unscaled, int scale) {
    return new BigDecimal(unscaled, scale).stripTrailingZeros().toPlainString();
  }

  /**
   * An id stored as 7.0 is 7. One too long to be exact is written so that it is refused as rounded.
   */
  static String floating(Number value) {
    double number = value.doubleValue();
    if (!Double.isFinite(number)) {
      return "";
    }
    boolean rounded = Math.abs(number) >= (value instanceof Float ? 0x1p24 : EXACT_LIMIT);
    return rounded
        ? String.format(Locale.ROOT, "%.15E", number)
        : new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
  }

  static String text(byte[] bytes) {
    return com.google.common.base.Utf8.isWellFormed(bytes)
        ? new String(bytes, UTF_8)
        : HexFormat.of().formatHex(bytes);
  }

  static InputException unusable(String file, String column) {
    return new InputException(
        Locations.show(new Path(file))
            + ": column '"
            + column
            + "' holds a list or a record; Kith needs one plain value a cell");
  }
}
