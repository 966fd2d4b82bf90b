package kith.cli.session;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import kith.core.Figures;

/** Rows for a terminal: the first column to the left, the others to the right, numbers grouped. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  @CanIgnoreReturnValue
  public TextTable row(Object... cells) {
    return row(List.of(cells));
  }

  @CanIgnoreReturnValue
  public TextTable row(List<?> cells) {
    rows.add(cells.stream().map(TextTable::format).toList());
    return this;
  }

  public static String format(Object cell) {
    if (cell instanceof Long || cell instanceof Integer) {
      return Figures.grouped(((Number) cell).longValue());
    }
    if (cell instanceof Double number) {
      return number.isNaN() ? "-" : Figures.significant(number, 4);
    }
    // Escape sequences in the user's data must not reach the terminal.
    return CharMatcher.javaIsoControl().replaceFrom(cell.toString(), ' ');
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        line.append(
            i == 0
                ? Strings.padEnd(row.get(i), widths[i], ' ')
                : Strings.padStart(row.get(i), widths[i] + 3, ' '));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
