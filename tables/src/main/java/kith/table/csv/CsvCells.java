package kith.table.csv;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.ImmutableIntArray;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import kith.core.collect.Bytes;
import kith.table.config.TextFormat;
import kith.table.file.ColumnMap;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.value.Blanks;
import kith.table.value.Column;
import org.jspecify.annotations.Nullable;

/**
 * Takes a parser's cells, copies the wanted ones into a row, and tells the listener what it was.
 */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  private final CsvDialect dialect;
  private final SpoolCheck spool;

  /** A bit for the length of each name in the header. */
  private final long nameLengths;

  private final Row row;
  private final Piece.Listener listener;
  private final long linesBefore;
  private final int[] slots;
  private final ImmutableIntArray positions;

  /** For each position in the file, the columns of the row that take it; often none. */
  private final Column[][] targets;

  private final Bytes[] names;
  private final int width;
  private final BitSet commentMarks = new BitSet();
  private final boolean skipsEmptyCells;
  private final boolean stripsQuotes;
  private final @Nullable LoneQuotes loneQuotes;

  // The row being read.
  private long line;
  private int cells;
  private int lastFilled;
  private boolean onlyDashes;
  private boolean endsInBackslash;

  /** Its first cell, if that starts as a line might that is no row. */
  private @Nullable String lead;

  CsvCells(
      CsvDialect dialect,
      ColumnMap columns,
      Row row,
      Piece.Listener listener,
      long linesBefore,
      boolean wholeFile) {
    this.spool = new SpoolCheck(wholeFile, dialect.syntax() instanceof FixedWidth);
    this.nameLengths =
        dialect.preamble().hasHeader()
            ? dialect.names().stream()
                .mapToLong(name -> 1L << Bytes.of(name).length())
                .reduce(0, (a, b) -> a | b)
            : 0;
    this.dialect = dialect;
    this.row = row;
    this.listener = listener;
    this.linesBefore = linesBefore;
    names = dialect.names().stream().map(Bytes::of).toArray(Bytes[]::new);
    slots = columns.prepare(row);
    targets = new Column[names.length][0];
    positions = columns.positions();
    for (int slot : slots) {
      int position = columns.positions().get(slot);
      targets[position] = ObjectArrays.concat(targets[position], row.column(slot));
    }
    // A header that ends in a delimiter has no further column.
    int named = names.length;
    while (named > 0 && names[named - 1].length() == 0 && targets[named - 1].length == 0) {
      named--;
    }
    width = named;
    TextFormat format = dialect.table().text();
    Objects.requireNonNullElse(format.commentMarks(), Comments.USUAL_MARKS)
        .chars()
        .filter(mark -> mark < '0' || mark > '9')
        .forEach(commentMarks::set);
    skipsEmptyCells = dialect.syntax() instanceof Delimited && dialect.syntax().delimiter() == ' ';
    stripsQuotes = format.quote() == null || format.quote() == '"';
    loneQuotes =
        dialect.quotesInDoubt()
            ? new LoneQuotes(dialect.syntax().delimiter(), width, targets.length)
            : null;
  }

  long line() {
    return line;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = linesBefore + startingLine;
    cells = 0;
    lastFilled = 0;
    onlyDashes = false;
    endsInBackslash = false;
    lead = null;
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    if (length == 0 && !quoted && skipsEmptyCells) {
      return; // A run of spaces is one delimiter.
    }
    int end = offset + length;
    int start = Blanks.skip(chars, offset, end);
    if (quoted && loneQuotes != null) {
      loneQuotes.addQuotedCell(line, cells, chars, offset, end);
    }
    if (start < end) {
      lastFilled = cells + 1;
      endsInBackslash |= chars[end - 1] == '\\';
      if (cells == 0 && !quoted) {
        noteLead(chars, start, end);
      } else if (onlyDashes) {
        onlyDashes = isDashes(chars, start, end);
      }
    }
    if (cells < targets.length) {
      for (Column column : targets[cells]) {
        if (!quoted && start < end && chars[start] == '"' && stripsQuotes) {
          column.set(unquote(new String(chars, start, end - start)));
        } else {
          column.set(chars, start, end);
        }
      }
    }
    cells++;
  }

  private void noteLead(char[] chars, int start, int end) {
    char first = chars[start];
    // Loose and quick: session text ends in a stop or a space, or has a known mark near its start.
    boolean sentence =
        end - start > 7
            && (chars[end - 1] < '0'
                || chars[start + 2] == ' '
                || chars[start + 3] == '>'
                || chars[start + 7] == ':'
                || (first == 'O' && chars[start + 3] == '-'));
    if (sentence || commentMarks.get(first)) {
      lead = new String(chars, start, end - start);
    }
    onlyDashes = first == '-' && isDashes(chars, start, end);
  }

  private static boolean isDashes(char[] chars, int start, int end) {
    for (int i = start; i < end; i++) {
      if (chars[i] != '-' && (i == start || (chars[i] != '+' && chars[i] != ' '))) {
        return false;
      }
    }
    return true;
  }

  /** A parser leaves the quotes on a cell if spaces come before them, or if it was told of none. */
  private static String unquote(String cell) {
    String text = Blanks.trim(cell);
    return text.length() > 1 && text.endsWith("\"")
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text;
  }

  /** Takes a whole row from a parser that has no callbacks. Returns whether to go on. */
  boolean endRow(List<String> all) throws IOException {
    for (String cell : all) {
      addField(cell.toCharArray(), 0, cell.length(), cell.indexOf('\n') >= 0);
    }
    return endRow();
  }

  /** Tells the listener what the row was. Returns whether to go on. */
  boolean endRow() throws IOException {
    if (loneQuotes != null && loneQuotes.couldBeRows(line, cells)) {
      throw new Ambiguous(
          "a quoted cell runs over several lines that could each be a row; set "
              + dialect.table().setting("quote")
              + " to none if the file has no quoting, as from Hive or Sqoop, or else to '\"'");
    }
    // An empty cell too many is harmless, unless an escaped delimiter has shifted the others.
    boolean fits =
        cells >= width
            && lastFilled <= targets.length
            && !(endsInBackslash && cells > targets.length);
    String skipped = whyNoRow(fits);
    if (skipped == null) {
      spool.row();
    } else if (lastFilled == 0) {
      spool.emptyRow();
    } else {
      spool.other();
    }
    if (skipped != null) {
      listener.skipped(skipped);
    } else if (fits) {
      return listener.row(line);
    } else {
      listener.malformed(
          line,
          "the row has "
              + cells
              + (cells == 1 ? " cell" : " cells")
              + " where the table has "
              + width
              + " columns"
              + (endsInBackslash
                  ? "; if a backslash escapes, set "
                      + dialect.table().setting("escape")
                      + " to '\\'"
                  : "")
              + (dialect.syntax().delimiter() == CsvHead.HIVE_DELIMITER
                      && dialect.table().text().quote() == null
                  ? "; if cells are quoted, set " + dialect.table().setting("quote") + " to '\"'"
                  : ""));
    }
    return true;
  }

  private @Nullable String whyNoRow(boolean fits) {
    if (lastFilled == 0) {
      return "empty_row";
    }
    if (onlyDashes) {
      return "underline";
    }
    if (lead != null && (cells == 1 || lead.startsWith("SQL>")) && SpoolCheck.isSessionText(lead)) {
      spool.sessionText(lead);
      return "session_text";
    }
    if (lead != null && Comments.isComment(dialect, lead, fits, cells)) {
      return Comments.REASON;
    }
    return fits && repeatsHeader() ? "repeated_header" : null;
  }

  private boolean repeatsHeader() {
    for (int slot : slots) {
      if ((nameLengths & 1L << row.column(slot).text().length()) == 0) {
        return false;
      }
    }
    boolean inPlace = slots.length > 0;
    boolean shuffled = slots.length > 1;
    for (int i = 0; i < slots.length && (inPlace || shuffled); i++) {
      Bytes cell = row.column(slots[i]).text();
      inPlace &= cell.compare(names[positions.get(slots[i])]) == 0;
      // A single letter may well name both a column and a customer.
      shuffled &= cell.length() > 1 && isName(cell);
    }
    if (shuffled && !inPlace) {
      throw new Ambiguous(
          "the line is a header with the columns in another order; give the files apart, as a folder or a glob");
    }
    return inPlace;
  }

  private boolean isName(Bytes cell) {
    for (Bytes name : names) {
      if (name.length() == cell.length() && name.at(0) == cell.at(0) && name.compare(cell) == 0) {
        return true;
      }
    }
    return false;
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
    return cells;
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  /** The fault casts doubt on other rows too, so no allowance for bad rows may set it aside. */
  static final class Ambiguous extends RuntimeException {
    private static final long serialVersionUID = 1;

    Ambiguous(String problem) {
      super(problem, null, false, false);
    }
  }
}
