package kith.link.table;

import com.google.common.io.CharSource;
import com.google.common.primitives.ImmutableIntArray;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import kith.core.job.Bytes;

/** Takes the parser's fields, copies the wanted ones into a row, and checks the row's shape. */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  /**
   * The parser takes an open quote at the end of the input for a whole cell, which could hide any
   * number of rows. This non-character on a last line of its own shows whether that happened.
   */
  private static final char END_MARK = '\uFFFF';

  private final CsvDialect dialect;
  private final Row row;
  private final long linesBefore;

  /** For each position in the file, the cells of the row that take it; often none. */
  private final Cell[][] targets;

  private final Bytes[] headerNames;
  private final int width;
  private long line;
  private int fields;
  private int lastFilled;
  private boolean endMark;
  private boolean openQuote;
  private boolean emptyLinePending;

  CsvCells(CsvDialect dialect, ImmutableIntArray positions, Row row, long linesBefore) {
    this.dialect = dialect;
    this.row = row;
    this.linesBefore = linesBefore;
    List<String> names = dialect.names();
    targets = new Cell[names.size()][0];
    headerNames = new Bytes[row.width()];
    for (int slot = 0; slot < row.width(); slot++) {
      targets[positions.get(slot)] =
          com.google.common.collect.ObjectArrays.concat(
              targets[positions.get(slot)], row.cell(slot));
      headerNames[slot] = Bytes.of(names.get(positions.get(slot)));
    }
    // A header that ends in a delimiter has no further column.
    int named = names.size();
    while (named > 0 && names.get(named - 1).isEmpty() && targets[named - 1].length == 0) {
      named--;
    }
    width = named;
  }

  static Reader withEndMark(Reader text) throws IOException {
    CharSource body =
        new CharSource() {
          @Override
          public Reader openStream() {
            return text;
          }
        };
    return CharSource.concat(body, CharSource.wrap("\n" + END_MARK)).openStream();
  }

  long line() {
    return line;
  }

  boolean hasOpenQuote() {
    return openQuote;
  }

  /** Tells the listener what this record is. Returns whether to go on. */
  boolean tell(Piece.Listener listener) throws IOException {
    if (endMark) {
      return false;
    }
    // The line end before the mark makes one empty line that the file does not have.
    if (emptyLinePending) {
      listener.skipped("empty_row");
    }
    emptyLinePending = lastFilled == 0;
    if (emptyLinePending) {
      return true;
    }
    if (fields < width || lastFilled > targets.length) {
      listener.malformed(
          line,
          "the row has "
              + fields
              + (fields == 1 ? " cell" : " cells")
              + " where the table has "
              + width
              + " columns");
    } else if (repeatsHeader()) {
      listener.skipped("repeated_header");
    } else {
      return listener.row(line);
    }
    return true;
  }

  private boolean repeatsHeader() {
    for (int slot = 0; slot < headerNames.length; slot++) {
      Bytes text = row.cell(slot).text();
      if (text.length() != headerNames[slot].length() || text.compare(headerNames[slot]) != 0) {
        return false;
      }
    }
    return dialect.hasHeader();
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = linesBefore + startingLine;
    fields = 0;
    lastFilled = 0;
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    int end = offset + length;
    if (length > 0 && chars[end - 1] == END_MARK) {
      openQuote = quoted && length > 1 && chars[end - 2] == '\n';
      endMark = !quoted && fields == 0 && length == 1;
    } else if (length == 0 && !quoted && dialect.delimiter() == ' ') {
      return; // A run of spaces is one delimiter.
    }
    int start = Cell.skipBlanks(chars, offset, end);
    if (start < end) {
      lastFilled = fields + 1;
    }
    if (fields < targets.length) {
      for (Cell cell : targets[fields]) {
        if (!quoted && start < end && chars[start] == '"') {
          cell.set(unquote(new String(chars, start, end - start)));
        } else {
          cell.set(chars, start, end);
        }
      }
    }
    fields++;
  }

  /** The parser takes quotes that come after a space for part of the text. */
  private static String unquote(String field) {
    String text = Cell.trim(field);
    return text.length() > 1 && text.endsWith("\"")
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text;
  }

  @Override
  protected CsvCells buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields;
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
