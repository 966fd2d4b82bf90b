package kith.table.csv;

/**
 * Notices where a quoted cell may really be two stray quotes in a file without quoting, such as
 * {@code "Da Mario} and, rows later, {@code TV 32"}. The sign is that each line of the supposed row
 * has just the cells of a whole row.
 */
final class LoneQuotes {
  private final char delimiter;
  private final int fewestCells;
  private final int mostCells;

  private long rowLine = -1;
  private boolean spansLines;
  private boolean linesFit;

  /** The cells on the current line, were quotes plain text, less those that the parser has seen. */
  private int surplus;

  LoneQuotes(char delimiter, int fewestCells, int mostCells) {
    this.delimiter = delimiter;
    this.fewestCells = fewestCells;
    this.mostCells = mostCells;
  }

  /** Takes the quoted cell at a position of the row that starts on {@code line}. */
  void addQuotedCell(long line, int position, char[] chars, int from, int to) {
    if (line != rowLine) {
      rowLine = line;
      spansLines = false;
      linesFit = true;
      surplus = 0;
    }
    for (int i = from; i < to; i++) {
      if (chars[i] == delimiter) {
        surplus++;
      } else if (isLineEnd(chars[i]) && (i == from || !isLineEnd(chars[i - 1]))) {
        spansLines = true;
        linesFit &= fits(position + 1 + surplus);
        surplus = -position;
      }
    }
  }

  boolean couldBeRows(long line, int cells) {
    return line == rowLine && spansLines && linesFit && fits(cells + surplus);
  }

  private boolean fits(int cells) {
    return cells >= fewestCells && cells <= mostCells;
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
