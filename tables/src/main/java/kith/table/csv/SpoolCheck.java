package kith.table.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Notices where a spool of SQL*Plus does not hold the rows of its query, one to a line. */
final class SpoolCheck {
  /** What SQL*Plus, psql and sqlcmd print around the rows. The group, if any, counts them. */
  private static final Pattern SESSION_TEXT =
      Pattern.compile(
          "(?i)\\s*(?:SQL>.*|Elapsed: [\\d:.]+|no rows selected|\\(?(\\d{1,18}) (?:rows?(?: affected)?\\)|(?:rows?|rig(?:a|he)|Zeilen?|lignes?|filas?|linhas?) \\p{L}+\\.))\\s*");

  private static final Pattern ERROR = Pattern.compile("(?:ORA|SP2)-\\d{4,5}: .*");

  private final boolean wholeFile;
  private final boolean fixedWidth;
  private long rows;
  private long emptyRows;
  private boolean gapAfterRow;
  private boolean lastWasRow;

  SpoolCheck(boolean wholeFile, boolean fixedWidth) {
    this.wholeFile = wholeFile;
    this.fixedWidth = fixedWidth;
  }

  static boolean isSessionText(String line) {
    return SESSION_TEXT.matcher(line).matches() || ERROR.matcher(line).matches();
  }

  /** Takes a line for which {@link #isSessionText} holds. */
  void sessionText(String line) {
    Matcher text = SESSION_TEXT.matcher(line);
    if (!text.matches()) {
      throw new CsvCells.Ambiguous(
          "the query failed with " + line.substring(0, line.indexOf(':')) + "; spool it again");
    }
    if (text.group(1) != null && wholeFile) {
      // A row of only nulls is an empty line.
      long selected = Long.parseLong(text.group(1));
      if (selected < rows || selected > rows + emptyRows) {
        throw new CsvCells.Ambiguous(
            "the query gave "
                + selected
                + " rows, and the file has "
                + rows
                + "; is it cut short, or are its cells wrapped?");
      }
      rows = 0;
      emptyRows = 0;
    }
    other();
  }

  void row() {
    // SQL*Plus leaves an empty line after a row that it wrapped, and otherwise only before a
    // header.
    if (gapAfterRow && fixedWidth) {
      throw new CsvCells.Ambiguous(
          "the row above seems wrapped over several lines; spool it again with wider columns and a larger LINESIZE");
    }
    rows++;
    lastWasRow = true;
  }

  void emptyRow() {
    emptyRows++;
    gapAfterRow |= lastWasRow;
  }

  /** Takes a header, an underline or a comment. */
  void other() {
    gapAfterRow = false;
    lastWasRow = false;
  }
}
