package kith.link.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * How one text file is laid out.
 *
 * @param spaced whether spaces follow the delimiters, so that a quote may come after them
 * @param lineEnd the byte that ends each line
 * @param preambleLines the lines before the first row: titles and the header
 * @param names the names of all columns, in the file's order
 */
public record CsvDialect(
    char delimiter,
    boolean spaced,
    char lineEnd,
    String encoding,
    boolean hasHeader,
    int preambleLines,
    long preambleBytes,
    ImmutableList<String> names)
    implements Serializable {
  static final int MAX_COLUMNS = 10_000;
  static final int MAX_CELL_CHARS = 1 << 22;

  static CsvReader.CsvReaderBuilder parser(char delimiter, boolean spaced) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .trimWhitespacesAroundQuotes(spaced)
        .allowUnclosedQuote(false) // It could hide any number of rows.
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(MAX_CELL_CHARS);
  }

  /** Whether a reader can start at any line end that it finds among the bytes. */
  boolean isSplittable() {
    Charset charset = Charset.forName(encoding);
    boolean bytewise =
        charset.equals(UTF_8)
            || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1);
    return bytewise
        && delimiter < 0x80
        && Arrays.equals("\"\n".getBytes(charset), "\"\n".getBytes(UTF_8));
  }
}
