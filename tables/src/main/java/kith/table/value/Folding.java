package kith.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;

/** Writes keys and person codes in the one form in which they are compared. */
public final class Folding {

  private static final CharMatcher SPACE = CharMatcher.whitespace();
  private static final CharMatcher ZERO_WIDTH =
      CharMatcher.forPredicate(c -> Character.getType(c) == Character.FORMAT);

  private final Packer packer = new Packer();
  private final Bytes folded = new Bytes();

  public static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  /**
   * The text with every kind of space as a plain one, and without the characters that take no room.
   */
  public static String visible(String text) {
    if (isPrintableAscii(text)) {
      return text;
    }
    return SPACE.replaceFrom(ZERO_WIDTH.removeFrom(text), ' ');
  }

  /**
   * The {@link #visible} text in Unicode's composed form, and in one letter case unless {@code
   * keepCase}.
   */
  public static String fold(String text, boolean keepCase) {
    if (isPrintableAscii(text)) {
      return keepCase ? text : text.toLowerCase(Locale.ROOT);
    }
    String composed = Normalizer.normalize(visible(text), Normalizer.Form.NFC);
    // Lower, upper and lower again make ẞ, ß and SS agree.
    return keepCase
        ? composed
        : Normalizer.normalize(
            composed.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT),
            Normalizer.Form.NFC);
  }

  /** The folded text behind one byte that says whose it is. Valid until the next call. */
  public Bytes fold(int owner, Bytes text, boolean keepCase) {
    byte[] bytes = tagged(owner, text).array();
    int allBits = 0;
    int caseBit = keepCase ? 0 : 0x20;
    for (int i = 1, end = folded.length(); i < end; i++) {
      int c = bytes[i];
      allBits |= c | (c - ' '); // Negative for a byte beyond ASCII, and for a tab or line break.
      // The sign is set only from A to Z; a branch here would be a coin toss on random codes.
      bytes[i] = (byte) (c | ((('A' - 1 - c) & (c - 'Z' - 1)) >> 31 & caseBit));
    }
    return allBits >= 0 ? folded : tagged(owner, Bytes.of(fold(text.toString(), keepCase)));
  }

  /** The text as it is, behind one byte that says whose it is. Valid until the next call. */
  public Bytes tagged(int owner, Bytes text) {
    return packer.clear().putByte(owner).putRaw(text).packed(folded);
  }

  /** The text of a tagged key. */
  public static String untagged(Bytes key) {
    return new String(key.array(), key.offset() + 1, key.length() - 1, UTF_8);
  }
}
