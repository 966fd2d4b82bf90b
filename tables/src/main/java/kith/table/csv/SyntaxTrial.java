package kith.table.csv;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.stream.Stream;
import kith.table.config.TextFormat;
import kith.table.file.ColumnMap;
import kith.table.file.Piece;
import kith.table.file.Row;

/** Settles what a table's settings leave open, by parsing the start of a file in each way. */
final class SyntaxTrial {
  private static final int SAMPLE_CHARS = 1 << 16;
  private static final char BACKSLASH = '\\';

  /** The file's first rows, ending with a whole line. */
  private final String rows;

  private final String sample;

  SyntaxTrial(String rows) {
    this.rows = rows;
    int end = rows.length() > SAMPLE_CHARS ? rows.indexOf('\n', SAMPLE_CHARS) : -1;
    this.sample = end < 0 ? rows : rows.substring(0, end + 1);
  }

  /**
   * Takes backslashes for escapes if more rows fit then, and sees whether the quotes are proven.
   */
  CsvDialect settle(CsvDialect dialect, boolean quotedHeader) throws IOException {
    if (!(dialect.syntax() instanceof Delimited syntax)) {
      return dialect;
    }
    TextFormat format = dialect.table().text();
    Delimited best = syntax;
    if (format.escape() == null && hasEscapes(syntax)) {
      Delimited escaped = syntax.withEscape(BACKSLASH);
      best =
          misfits(dialect.with(escaped, false), rows) < misfits(dialect, rows) ? escaped : syntax;
    }
    boolean proven =
        format.quote() != null
            || best.quote() == TextFormat.NONE
            || quotedHeader
            || (sample.indexOf(best.quote()) >= 0
                && misfits(dialect.with(best, false))
                    < misfits(dialect.with(best.withQuote(TextFormat.NONE), false)));
    return dialect.with(best, !proven);
  }

  private boolean hasEscapes(Delimited syntax) {
    return rows.indexOf(BACKSLASH) >= 0
        && Stream.of(syntax.delimiter(), syntax.quote(), '\n')
            .anyMatch(c -> rows.contains("" + BACKSLASH + c));
  }

  /** How many of the first lines are not read as rows of the table. */
  long misfits(CsvDialect dialect) throws IOException {
    return misfits(dialect, sample);
  }

  private static long misfits(CsvDialect dialect, String text) throws IOException {
    long[] misfits = {0};
    Piece.Listener counter =
        new Piece.Listener() {
          @Override
          public boolean row(long position) {
            return true;
          }

          @Override
          public void malformed(long position, String problem) {
            misfits[0]++;
          }
        };
    CsvCells cells =
        new CsvCells(
            dialect.with(dialect.syntax(), false),
            new ColumnMap(ImmutableIntArray.of(), ImmutableList.of()),
            new Row(dialect.table(), ImmutableList.of()),
            counter,
            0,
            false);
    try {
      return dialect.syntax().parse(new BufferedReader(new StringReader(text)), cells)
          ? misfits[0]
          : misfits[0] + text.lines().count() - cells.line() + 1;
    } catch (CsvCells.Ambiguous reportedWhenTheFileIsRead) {
      return misfits[0];
    }
  }
}
