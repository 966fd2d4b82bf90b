package kith.link.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import kith.core.job.Bytes;

/** The trimmed text of one cell, as UTF-8 in a buffer that the next row reuses. */
public final class Cell {
  private final Bytes text = new Bytes();
  private byte[] buffer = new byte[64];

  void set(char[] chars, int from, int to) {
    from = skipBlanks(chars, from, to);
    to = trimEnd(chars, from, to);
    int length = to - from;
    if (length > buffer.length) {
      buffer = new byte[2 * length];
    }
    int allBits = 0;
    for (int i = 0; i < length; i++) {
      allBits |= chars[from + i];
      buffer[i] = (byte) chars[from + i];
    }
    if (allBits < 0x80) {
      text.view(buffer, 0, length);
    } else {
      byte[] utf8 = new String(chars, from, length).getBytes(UTF_8);
      text.view(utf8, 0, utf8.length);
    }
  }

  void set(String value) {
    set(value.toCharArray(), 0, value.length());
  }

  static String trim(String value) {
    Cell cell = new Cell();
    cell.set(value);
    return cell.toString();
  }

  static int skipBlanks(char[] chars, int from, int to) {
    while (from < to && isBlank(chars[from])) {
      from++;
    }
    return from;
  }

  static int trimEnd(char[] chars, int from, int to) {
    while (to > from && isBlank(chars[to - 1])) {
      to--;
    }
    return to;
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == '\uFEFF'));
  }

  public Bytes text() {
    return text;
  }

  public boolean isMissing() {
    return switch (text.length()) {
      case 0 -> true;
      case 2 -> is("\\n");
      case 3 -> is("n/a");
      case 4 -> is("null");
      default -> false;
    };
  }

  private boolean is(String lowerCase) {
    for (int i = 0; i < lowerCase.length(); i++) {
      if (Ascii.toLowerCase((char) text.at(i)) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
