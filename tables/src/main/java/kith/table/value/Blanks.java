package kith.table.value;

/** Trims cells of every kind of space, and of characters that take no room. */
public final class Blanks {
  private Blanks() {}

  public static String trim(String text) {
    char[] chars = text.toCharArray();
    int start = skip(chars, 0, chars.length);
    return text.substring(start, skipBack(chars, start, chars.length));
  }

  public static int skip(char[] chars, int from, int to) {
    while (from < to && isBlank(chars[from])) {
      from++;
    }
    return from;
  }

  static int skipBack(char[] chars, int from, int to) {
    while (to > from && isBlank(chars[to - 1])) {
      to--;
    }
    return to;
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || (c >= 0xA0 && isUnicodeBlank(c));
  }

  private static boolean isUnicodeBlank(char c) {
    return Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
  }
}
