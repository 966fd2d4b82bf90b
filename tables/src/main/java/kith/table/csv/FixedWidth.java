package kith.table.csv;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import kith.table.value.Blanks;

/** Columns that a row of dashes under the header marks out, as in a spool of SQL*Plus. */
public record FixedWidth(ImmutableIntArray starts) implements TextSyntax {
  private static final Pattern UNDERLINE = Pattern.compile("-++(?: ++-++)++\\s*");
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final int TAB_WIDTH = 8;

  /** The columns that a line marks out, if it is such a row of dashes. */
  static Optional<FixedWidth> markedBy(String line) {
    return UNDERLINE.matcher(line).matches()
        ? Optional.of(
            new FixedWidth(
                ImmutableIntArray.copyOf(
                    DASHES.matcher(line).results().mapToInt(java.util.regex.MatchResult::start))))
        : Optional.empty();
  }

  @Override
  public char delimiter() {
    return ' ';
  }

  @Override
  public boolean parse(Reader text, CsvCells cells) throws IOException {
    return TextSyntax.parseLines(text, cells, this::cut);
  }

  /** A line that does not keep to the columns stays whole. */
  ImmutableList<String> cut(String line) {
    if (SpoolCheck.isSessionText(line)) {
      return ImmutableList.of(line);
    }
    StringBuilder padded = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      // SQL*Plus fills with tabs unless it is told not to.
      padded.append(
          line.charAt(i) == '\t'
              ? " ".repeat(TAB_WIDTH - padded.length() % TAB_WIDTH)
              : line.charAt(i));
    }
    padded.append(" ".repeat(Math.max(0, starts.get(starts.length() - 1) - padded.length())));
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < starts.length(); column++) {
      int start = starts.get(column);
      if (column > 0 && padded.charAt(start - 1) != ' ') {
        return ImmutableList.of(line);
      }
      cells.add(
          Blanks.trim(
              padded.substring(
                  start, column + 1 < starts.length() ? starts.get(column + 1) : padded.length())));
    }
    return ImmutableList.copyOf(cells);
  }
}
