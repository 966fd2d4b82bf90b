package kith.table.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import kith.table.config.Table;
import kith.table.config.TextFormat;

/**
 * How one text file is laid out.
 *
 * @param quotesInDoubt whether nothing has shown yet that a quote in this file encloses a cell
 * @param lineLength the mean of the first lines, at least 1
 * @param names the names of all columns, in the file's order
 */
public record CsvDialect(
    Table table,
    TextSyntax syntax,
    boolean quotesInDoubt,
    char lineEnd,
    int lineLength,
    Preamble preamble,
    ImmutableList<String> names)
    implements Serializable {
  static final int MAX_COLUMNS = 10_000;

  /**
   * The lines before the first row.
   *
   * @param skipped for each that is neither empty nor the header, why it is no row
   */
  public record Preamble(int lines, long bytes, boolean hasHeader, ImmutableList<String> skipped)
      implements Serializable {}

  CsvDialect with(TextSyntax other, boolean inDoubt) {
    return new CsvDialect(table, other, inDoubt, lineEnd, lineLength, preamble, names);
  }

  Charset charset() {
    return Charset.forName(table.text().encoding());
  }

  /** Whether a scan for quotes can find the starts of rows among the bytes. */
  public boolean isSplittable() {
    Charset charset = charset();
    boolean bytewise =
        charset.equals(UTF_8)
            || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1);
    return bytewise
        && syntax.delimiter() < 0x80
        && (quote() < 0x80 || quote() == TextFormat.NONE)
        && !(syntax instanceof Delimited delimited && delimited.escape() != TextFormat.NONE)
        && Arrays.equals("\"\n".getBytes(charset), "\"\n".getBytes(UTF_8));
  }

  public char quote() {
    return syntax instanceof Delimited delimited ? delimited.quote() : TextFormat.NONE;
  }
}
