package kith.link.table;

import com.google.common.collect.ObjectArrays;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import kith.core.config.TextFormat;
import kith.core.job.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Takes a parser's cells, copies the wanted ones into a row, and tells the listener what it was.
 */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  /** What SQL*Plus, psql and sqlcmd print around the rows of a query. */
  private static final Pattern SESSION_TEXT =
      Pattern.compile(
          "(?i)\\s*(?:SQL>.*|Elapsed: [\\d:.]+|\\(\\d+ rows?(?: affected)?\\)|no rows selected|\\d+ (?:rows?|rig(?:a|he)|Zeilen?|lignes?|filas?|linhas?) \\p{L}+\\.)\\s*");

  private final CsvDialect dialect;
  private final Row row;
  private final Piece.Listener listener;
  private final long linesBefore;
  private final int[] slots;

  /** For each position in the file, the columns of the row that take it; often none. */
  private final Column[][] targets;

  private final Bytes[] headerNames;
  private final int width;
  private final String commentMarks;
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
      CsvDialect dialect, ColumnMap columns, Row row, Piece.Listener listener, long linesBefore) {
    this.dialect = dialect;
    this.row = row;
    this.listener = listener;
    this.linesBefore = linesBefore;
    List<String> names = dialect.names();
    slots = columns.prepare(row);
    targets = new Column[names.size()][0];
    headerNames = new Bytes[row.width()];
    for (int slot : slots) {
      int position = columns.positions().get(slot);
      targets[position] = ObjectArrays.concat(targets[position], row.column(slot));
      headerNames[slot] = Bytes.of(names.get(position));
    }
    // A header that ends in a delimiter has no further column.
    int named = names.size();
    while (named > 0 && names.get(named - 1).isEmpty() && targets[named - 1].length == 0) {
      named--;
    }
    width = named;
    TextFormat format = dialect.table().text();
    commentMarks = Objects.requireNonNullElse(format.commentMarks(), Comments.USUAL_MARKS);
    skipsEmptyCells = dialect.syntax() instanceof Delimited && dialect.syntax().delimiter() == ' ';
    stripsQuotes = format.quote() == null || format.quote() == '"';
    loneQuotes =
        dialect.quotesInDoubt()
            ? new LoneQuotes(dialect.syntax().delimiter(), width, targets.length)
            : null;
  }

  static boolean isSessionText(String line) {
    return SESSION_TEXT.matcher(line).matches();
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
                || chars[start + 7] == ':');
    if (sentence || ((first < '0' || first > '9') && commentMarks.indexOf(first) >= 0)) {
      lead = new String(chars, start, end - start);
    }
    onlyDashes = isDashes(chars, start, end);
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
    if (lead != null && (cells == 1 || lead.startsWith("SQL>")) && isSessionText(lead)) {
      return "session_text";
    }
    if (lead != null && Comments.isComment(dialect, lead, fits, cells)) {
      return Comments.REASON;
    }
    return fits && repeatsHeader() ? "repeated_header" : null;
  }

  private boolean repeatsHeader() {
    for (int slot : slots) {
      Bytes text = row.column(slot).text();
      if (text.length() != headerNames[slot].length() || text.compare(headerNames[slot]) != 0) {
        return false;
      }
    }
    return dialect.preamble().hasHeader() && slots.length > 0;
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

  /** The row can be read in two ways, so no allowance for bad rows may set it aside. */
  static final class Ambiguous extends RuntimeException {
    private static final long serialVersionUID = 1;

    Ambiguous(String problem) {
      super(problem, null, false, false);
    }
  }
}
