package kith.core.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;

/**
 * Writes CSV in UTF-8 straight from bytes and numbers. Text that a spreadsheet would run as a
 * formula gets an apostrophe before it.
 */
public final class CsvOutput implements Closeable {
  private static final int BLOCK_BYTES = 1 << 16;
  private static final String FORMULA_STARTS = "=+-@\t\r";

  /**
   * A bit for each character that makes a cell quoted. A semicolon or tab does too: where it is the
   * spreadsheet's separator it would start a cell.
   */
  private static final long QUOTED = 1L << ',' | 1L << '"' | 1L << ';' | ((1L << ' ') - 1);

  private static final Bytes TRUE = Bytes.of("true");
  private static final Bytes FALSE = Bytes.of("false");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private final OutputStream out;
  private final Packer pending = new Packer();
  private final Bytes view = new Bytes();
  private final Decimals decimals = new Decimals();
  private boolean rowStarted;

  public CsvOutput(OutputStream out) {
    this.out = out;
  }

  /** A cell of a table that programs are to read again, where an apostrophe would change an id. */
  @CanIgnoreReturnValue
  public CsvOutput verbatim(Bytes text) {
    return exactText(text);
  }

  public void row(String... cells) throws IOException {
    row(List.of(cells));
  }

  public void row(List<String> cells) throws IOException {
    cells.forEach(this::text);
    endRow();
  }

  @CanIgnoreReturnValue
  public CsvOutput text(String text) {
    return text(Bytes.of(text));
  }

  @CanIgnoreReturnValue
  public CsvOutput text(Bytes text) {
    boolean formula =
        text.length() > 0
            && text.at(0) <= '@'
            && FORMULA_STARTS.indexOf(text.at(0)) >= 0
            && !PLAIN_NUMBER.matcher(text.toString()).matches();
    return formula ? exactText(Bytes.of("'" + text)) : exactText(text);
  }

  private CsvOutput exactText(Bytes text) {
    byte[] bytes = text.array();
    long present = 0;
    for (int i = text.offset(), end = i + text.length(); i < end; i++) {
      int c = bytes[i] & 0xFF;
      // Sets bit c if there is one. A branch would be a coin toss on random codes.
      present |= (long) ((c - Long.SIZE) >>> 31) << c;
    }
    return raw(
        (present & QUOTED) == 0
            ? text
            : Bytes.of('"' + text.toString().replace("\"", "\"\"") + '"'));
  }

  @CanIgnoreReturnValue
  public CsvOutput number(long value) {
    return raw(decimals.format(value));
  }

  /** Ten significant digits, without trailing zeros. */
  @CanIgnoreReturnValue
  public CsvOutput number(double value) {
    return raw(decimals.format(value));
  }

  @CanIgnoreReturnValue
  public CsvOutput flag(boolean value) {
    return raw(value ? TRUE : FALSE);
  }

  private CsvOutput raw(Bytes cell) {
    if (rowStarted) {
      pending.putByte(',');
    }
    pending.putRaw(cell);
    rowStarted = true;
    return this;
  }

  public void endRow() throws IOException {
    pending.putByte('\n');
    rowStarted = false;
    if (pending.size() >= BLOCK_BYTES) {
      flush();
    }
  }

  public void flush() throws IOException {
    out.write(pending.packed(view).array(), 0, pending.size());
    pending.clear();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  /** The text that a cell stood for, if its apostrophe is the one that {@link #text} adds. */
  public static Bytes unguarded(Bytes cell) {
    return cell.length() > 1 && cell.at(0) == '\'' && FORMULA_STARTS.indexOf(cell.at(1)) >= 0
        ? new Bytes().view(cell.array(), cell.offset() + 1, cell.length() - 1)
        : cell;
  }
}
