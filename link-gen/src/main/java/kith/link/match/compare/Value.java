package kith.link.match.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * One field's cleaned text, with what its comparisons need worked out once. Most comparisons of
 * strangers end at the hash and the set of letters, without a look at the text.
 */
public final class Value {
  final char[] chars;

  /** A bit for each character that it has. Different characters may share one. */
  final long letters;

  /** The place of its first space, or its length. */
  final int space;

  private final long hash;

  private Value(char[] chars) {
    this.chars = chars;
    long bits = 0;
    int first = chars.length;
    for (int i = chars.length - 1; i >= 0; i--) {
      bits |= 1L << chars[i];
      first = chars[i] == ' ' ? i : first;
    }
    letters = bits;
    space = first;
    hash = hash(0, chars.length);
  }

  public static Value of(String text) {
    return new Value(text.toCharArray());
  }

  /** From UTF-8. */
  public static Value of(byte[] bytes, int from, int to) {
    char[] chars = new char[to - from];
    for (int i = 0; i < chars.length; i++) {
      if (bytes[from + i] < 0) {
        return of(new String(bytes, from, to - from, UTF_8));
      }
      chars[i] = (char) bytes[from + i];
    }
    return new Value(chars);
  }

  public int length() {
    return chars.length;
  }

  public boolean isMissing() {
    return chars.length == 0;
  }

  public boolean hasSeveralWords() {
    return space < chars.length;
  }

  /** Well-mixed bits, the same on every machine. */
  public long hash() {
    return hash;
  }

  /** The {@link #hash()} of a {@link #part}. */
  public long hash(int from, int to) {
    char[] text = chars;
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum = (sum + text[i]) * 0x9E3779B97F4A7C15L;
    }
    return HashCommon.murmurHash3(sum);
  }

  Value part(int from, int to) {
    return to - from == chars.length ? this : new Value(Arrays.copyOfRange(chars, from, to));
  }

  public Value[] words() {
    int count = 1;
    for (int i = space; i < chars.length; i++) {
      count += chars[i] == ' ' ? 1 : 0;
    }
    Value[] words = new Value[count];
    for (int word = 0, start = 0, end = 0; word < count; word++, start = ++end) {
      while (end < chars.length && chars[end] != ' ') {
        end++;
      }
      words[word] = part(start, end);
    }
    return words;
  }

  /** Whether both have {@code length} characters at these places, and the same ones. */
  boolean sameAt(int own, Value other, int its, int length) {
    if (own + length > chars.length || its + length > other.chars.length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (chars[own + i] != other.chars[its + i]) {
        return false;
      }
    }
    return true;
  }

  boolean sameAs(Value other) {
    return hash == other.hash
        && chars.length == other.chars.length
        && sameAt(0, other, 0, chars.length);
  }

  /** How many of its characters the other surely lacks. */
  int lackedBy(Value other) {
    return Long.bitCount(letters & ~other.letters);
  }

  @Override
  public String toString() {
    return new String(chars);
  }
}
