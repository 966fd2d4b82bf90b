package kith.table.value;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import kith.core.collect.Bytes;
import org.jspecify.annotations.Nullable;

/** Tells the cells that stand for no value: a table's missing words, and placeholder keys. */
public final class MissingValues {
  private static final int LEAST_PLACEHOLDER_MARKS = 4;

  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("#(?:VALUE!|REF!|DIV/0!|NAME\\?|NUM!|NULL!|###+)");

  private final Map<String, String> wordsByLowerCase = new HashMap<>();

  /** By first byte, a bit for each length that a word has. It clears nearly every cell at once. */
  private final long[] lengths = new long[256];

  public MissingValues(List<String> words) {
    for (String word : words) {
      String lower = word.toLowerCase(Locale.ROOT);
      wordsByLowerCase.put(lower, word);
      for (String spelling : List.of(word, lower, word.toUpperCase(Locale.ROOT))) {
        Bytes bytes = Bytes.of(spelling);
        if (bytes.length() > 0) {
          lengths[bytes.at(0)] |= 1L << bytes.length();
        }
      }
    }
  }

  /** The word as the table's list spells it, "" for an empty cell, or null for a value. */
  @Nullable String wordOf(Bytes text) {
    if (text.length() == 0) {
      return "";
    }
    return (lengths[text.at(0)] & 1L << text.length()) == 0
        ? null
        : wordsByLowerCase.get(text.toString().toLowerCase(Locale.ROOT));
  }

  /**
   * Whether a key is only zeros, Xs or asterisks, separators aside, as in 000-00-0000, or what a
   * spreadsheet shows for a formula that failed.
   */
  public static boolean isPlaceholder(Bytes key) {
    if (key.at(0) == '#' && SPREADSHEET_ERROR.matcher(key.toString()).matches()) {
      return true;
    }
    int marks = 0;
    for (int i = 0; i < key.length(); i++) {
      int c = key.at(i);
      if (c >= 0x80) {
        return isPlaceholder(key.toString());
      }
      if (isMark(c)) {
        marks++;
      } else if (Character.isLetterOrDigit(c)) {
        return false;
      }
    }
    return marks >= LEAST_PLACEHOLDER_MARKS;
  }

  private static boolean isPlaceholder(String key) {
    return key.codePoints().allMatch(c -> isMark(c) || isSeparator(c))
        && key.chars().filter(MissingValues::isMark).count() >= LEAST_PLACEHOLDER_MARKS;
  }

  private static boolean isMark(int c) {
    return c == '0' || c == 'X' || c == 'x' || c == '*';
  }

  private static boolean isSeparator(int c) {
    int type = Character.getType(c);
    return c < 0x80
        ? !Character.isLetterOrDigit(c)
        : type == Character.SPACE_SEPARATOR
            || type == Character.DASH_PUNCTUATION
            || type == Character.FORMAT;
  }
}
