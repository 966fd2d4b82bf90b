package kith.table.csv;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops a parser that has no limit of its own from taking a whole file for one row. */
final class RowLengthLimit extends FilterReader {
  private long sinceRow;

  /** The row is over the limit. */
  static final class Passed extends IOException {
    private static final long serialVersionUID = 1;
  }

  RowLengthLimit(Reader text) {
    super(text);
  }

  void nextRow() {
    sinceRow = 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    sinceRow += count;
    if (sinceRow > TextSyntax.MAX_CELL_CHARS) {
      throw new Passed();
    }
    return count;
  }
}
