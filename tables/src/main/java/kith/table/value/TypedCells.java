package kith.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;

/** The text of Avro's and Parquet's typed values, as a CSV export of them would have it. */
public final class TypedCells {
  /** Past this a double no longer holds every whole number. */
  private static final double EXACT_LIMIT = 0x1p53;

  private TypedCells() {}

  public static String day(long epochDay) {
    return LocalDate.ofEpochDay(epochDay).toString();
  }

  /** The time on the clocks of a zone. Midnight is written as the day alone. */
  public static String timestamp(long ticks, long ticksPerSecond, ZoneId zone) {
    return timestamp(Dates.instant(ticks, ticksPerSecond), zone);
  }

  public static String timestamp(Instant instant, ZoneId zone) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, zone);
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toLocalDate().toString()
        : time.toString();
  }

  public static String uuid(byte[] bytes) {
    ByteBuffer bits = ByteBuffer.wrap(bytes);
    return new UUID(bits.getLong(), bits.getLong()).toString();
  }

  public static String decimal(BigInteger unscaled, int scale) {
    return new BigDecimal(unscaled, scale).stripTrailingZeros().toPlainString();
  }

  /**
   * An id stored as 7.0 is 7. One too long to be exact is written so that it is refused as rounded.
   */
  public static String floating(Number value) {
    double number = value.doubleValue();
    if (!Double.isFinite(number)) {
      return "";
    }
    boolean rounded = Math.abs(number) >= (value instanceof Float ? 0x1p24 : EXACT_LIMIT);
    return rounded
        ? String.format(Locale.ROOT, "%.5E", number)
        : new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
  }

  public static String text(byte[] bytes) {
    return com.google.common.base.Utf8.isWellFormed(bytes)
        ? new String(bytes, UTF_8)
        : HexFormat.of().formatHex(bytes);
  }

  public static InputException unusable(String file, String column) {
    return new InputException(
        Locations.show(new Path(file))
            + ": column '"
            + column
            + "' holds a list or a record; Kith needs one plain value a cell");
  }
}
