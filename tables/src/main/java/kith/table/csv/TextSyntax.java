package kith.table.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** A way to cut text into rows and cells. */
public sealed interface TextSyntax extends Serializable
    permits Delimited, FixedWidth, NetworkxList {
  int MAX_CELL_CHARS = 1 << 22;

  /** A space where nothing else stands between the cells. */
  public char delimiter();

  /**
   * Passes every row to {@code cells}, until that has had enough. Returns false if it had to stop
   * at a quote that is not closed or a cell over the limit.
   */
  boolean parse(Reader text, CsvCells cells) throws IOException;

  /** Parses a syntax in which every line is a row. */
  static boolean parseLines(Reader text, CsvCells cells, Function<String, List<String>> cut)
      throws IOException {
    RowLengthLimit limited = new RowLengthLimit(text);
    BufferedReader lines = new BufferedReader(limited);
    for (long number = 1; ; number++) {
      cells.beginRecord(number);
      try {
        String line = lines.readLine();
        limited.nextRow();
        if (line == null || !cells.endRow(cut.apply(line))) {
          return true;
        }
      } catch (RowLengthLimit.Passed e) {
        return false;
      }
    }
  }
}
