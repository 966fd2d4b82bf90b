package kith.link.table;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.ImmutableIntArray;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.util.List;
import kith.core.job.Bytes;

/** Takes the parser's fields, copies the wanted ones into a row, and checks the row's shape. */
final class CsvCells extends CsvCallbackHandler<CsvCells> {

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

  CsvCells(CsvDialect dialect, ImmutableIntArray positions, Row row, long linesBefore) {
    this.dialect = dialect;
    this.row = row;
    this.linesBefore = linesBefore;
    List<String> names = dialect.names();
    targets = new Cell[names.size()][0];
    headerNames = new Bytes[row.width()];
    for (int slot = 0; slot < row.width(); slot++) {
      targets[positions.get(slot)] =
          ObjectArrays.concat(targets[positions.get(slot)], row.cell(slot));
      headerNames[slot] = Bytes.of(names.get(positions.get(slot)));
    }
    // A header that ends in a delimiter has no further column.
    int named = names.size();
    while (named > 0 && names.get(named - 1).isEmpty() && targets[named - 1].length == 0) {
      named--;
    }
    width = named;
  }

  long line() {
    return line;
  }

  /** Tells the listener what this record is. Returns whether to go on. */
  boolean tell(Piece.Listener listener) throws IOException {
    if (lastFilled == 0) {
      listener.skipped("empty_row");
    } else if (fields < width || lastFilled > targets.length) {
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
    if (length == 0 && !quoted && dialect.delimiter() == ' ') {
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
