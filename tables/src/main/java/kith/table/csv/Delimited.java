package kith.table.csv;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import kith.table.config.TextFormat;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Cells between delimiters. FastCSV parses them, unless they have escapes, which it does not know.
 *
 * @param spaced whether spaces follow the delimiters, so that a quote may come after them
 * @param quote may be {@link TextFormat#NONE}
 * @param escape may be {@link TextFormat#NONE}
 */
public record Delimited(char delimiter, boolean spaced, char quote, char escape)
    implements TextSyntax {
  Delimited withQuote(char other) {
    return new Delimited(delimiter, spaced, other, escape);
  }

  Delimited withEscape(char other) {
    return new Delimited(delimiter, spaced, quote, other);
  }

  CsvReader.CsvReaderBuilder fastParser() {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quote)
        .commentCharacter(
            (char)
                (TextFormat.NONE
                    - 1)) // Unused, but it must differ from the delimiter and the quote.
        .trimWhitespacesAroundQuotes(spaced && quote != TextFormat.NONE)
        .allowUnclosedQuote(false) // An open quote could swallow any number of rows.
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(MAX_CELL_CHARS);
  }

  @Override
  public boolean parse(Reader text, CsvCells cells) throws IOException {
    if (escape != TextFormat.NONE) {
      return parseEscaped(text, cells);
    }
    try {
      Iterator<CsvCells> rows = fastParser().build(cells, text).iterator();
      for (boolean more = true; more && rows.hasNext(); ) {
        more = rows.next().endRow();
      }
      return true;
    } catch (CsvParseException e) {
      Throwables.throwIfInstanceOf(Throwables.getRootCause(e), Error.class);
      return false;
    }
  }

  private boolean parseEscaped(Reader text, CsvCells cells) throws IOException {
    RowLengthLimit limited = new RowLengthLimit(text);
    CSVParser parser =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setQuote(quote)
            .setEscape(escape)
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(spaced)
            .build()
            .parse(limited);
    for (Iterator<CSVRecord> rows = parser.iterator(); ; limited.nextRow()) {
      cells.beginRecord(parser.getCurrentLineNumber() + 1);
      try {
        if (!rows.hasNext()) {
          return true;
        }
      } catch (UncheckedIOException e) {
        // The parser's own faults have no class of their own, but they all name a line.
        if (e.getCause() instanceof RowLengthLimit.Passed
            || String.valueOf(e.getMessage()).matches("(?s).*(line \\d+\\)|escape sequence).*")) {
          return false;
        }
        throw e;
      }
      if (!cells.endRow(rows.next().toList())) {
        return true;
      }
    }
  }
}
