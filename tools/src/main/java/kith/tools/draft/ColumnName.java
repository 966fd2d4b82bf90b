package kith.tools.draft;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The name of a column or table.
 *
 * @param words in lower case with spaces, so that CustomerID and customer_id agree
 */
record ColumnName(String text, String words) {
  private static final Pattern BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+");

  ColumnName(String text) {
    this(text, BREAK.matcher(text).replaceAll(" ").strip().toLowerCase(Locale.ROOT));
  }

  boolean is(Hint hint) {
    return hint.isIn(words);
  }

  boolean isLike(ColumnName other) {
    return words.replace(" ", "").equals(other.words.replace(" ", ""));
  }

  /** As YAML. A JSON string is a YAML string. */
  static String quoted(String text) {
    return text.matches("[\\w./][\\w./-]*") && !text.equalsIgnoreCase("null")
        ? text
        : TextNode.valueOf(text).toString();
  }

  @Override
  public String toString() {
    return quoted(text);
  }
}
