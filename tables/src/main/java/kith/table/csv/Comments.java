package kith.table.csv;

import java.util.Objects;
import kith.table.config.TextFormat;

/** Tells comment lines from rows whose first cell only starts with the same mark, such as #100. */
final class Comments {
  static final String REASON = "comment";

  /** The characters that start a comment in the files of SNAP and of Matrix Market. */
  static final String USUAL_MARKS = "#%";

  private Comments() {}

  static boolean isMarked(TextFormat format, String line) {
    return !line.isEmpty()
        && Objects.requireNonNullElse(format.commentMarks(), USUAL_MARKS).indexOf(line.charAt(0))
            >= 0;
  }

  /** Whether the mark stands apart from what follows, as in "# Nodes" and "%%MatrixMarket". */
  static boolean isProse(String marked) {
    return marked.length() == 1 || marked.charAt(1) <= ' ' || marked.charAt(1) == marked.charAt(0);
  }

  /** Decides on a line, given its first cell and whether it has the shape of a row. */
  static boolean isComment(CsvDialect dialect, String first, boolean fits, int cells) {
    TextFormat format = dialect.table().text();
    if (!isMarked(format, first)) {
      return false;
    }
    if (format.commentMarks() != null) {
      return true;
    }
    if (!fits) {
      return cells == 1 || isProse(first);
    }
    if (dialect.preamble().hasHeader() || !isProse(first)) {
      return false;
    }
    // Between spaces or tabs, a remark of so many words has a row's shape by chance.
    if (Character.isWhitespace(dialect.syntax().delimiter())) {
      return true;
    }
    throw new CsvCells.Ambiguous(
        "the line may be a comment or a row; set "
            + dialect.table().setting("comment")
            + " to '"
            + first.charAt(0)
            + "' or to none");
  }
}
