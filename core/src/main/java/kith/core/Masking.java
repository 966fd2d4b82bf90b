package kith.core;

import com.google.common.base.CharMatcher;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.collect.Bytes;

/** Keeps card numbers, e-mails, phones, person codes and birth dates out of what people read. */
public final class Masking {
  /** A page shows a customer's name whole up to this length. */
  public static final int NAME_LENGTH = 200;

  private static final String STARS = "***";
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  /** More digits than a year has may be part of a number that names a person. */
  private static final int HARMLESS_DIGITS = 4;

  private static final Pattern DOMAIN = Pattern.compile("[\\p{L}\\p{M}0-9.-]{1,253}(?<=\\p{L})");
  private static final Pattern DATE =
      Pattern.compile(
          "(?<![\\p{L}\\d])(?:\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d{1,4}[-/. ]*\\p{L}{3,9}[-/., ]*\\d{2,4}|\\p{L}{3,9}\\.? \\d{1,2}\\w{0,2},? \\d{4})(?![-/.]?\\d)");

  /** An e-mail, a long number in groups, or a word with five digits. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "[^\\s,;|]+@[^\\s,;|]+|(?:\\d[ ./()-]*){4,}\\d|(?:[\\p{L}-]*+\\d){5}[\\p{L}\\d]*");

  private Masking() {}

  /** Enough of a key to recognise it: an e-mail's first letter and domain, else a short tail. */
  public static String mask(String key) {
    int at = key.lastIndexOf('@');
    if (at > 0 && isDomain(key.substring(at + 1))) {
      return key.substring(0, at > 2 ? key.offsetByCodePoints(0, 1) : 0)
          + STARS
          + key.substring(at);
    }
    int shown = Math.min(4, key.codePointCount(0, key.length()) / 3);
    return STARS + key.substring(key.offsetByCodePoints(key.length(), -shown));
  }

  /** Whether a text could be one that {@link #mask} gave. */
  public static boolean isMasked(Bytes text) {
    return text.length() >= STARS.length()
        && (text.at(0) == '*'
            || ((text.at(1) == '*' || text.at(0) >= 0x80) && text.toString().contains(STARS)));
  }

  private static boolean isDomain(String text) {
    return DIGIT.countIn(text) <= HARMLESS_DIGITS && DOMAIN.matcher(text).matches();
  }

  /** A label as it was stored. In format 1 anything may follow the @ of a masked key. */
  public static String storedLabel(String label) {
    int at = label.indexOf(STARS + "@");
    return at < 0 || at > 2 || isDomain(label.substring(label.lastIndexOf('@') + 1))
        ? label
        : mask(label);
  }

  /**
   * A piece of the user's data, fit for a message: short, on one line, and masked where need be.
   */
  public static String scrub(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(shorten(conceal(shorten(text, 200)), 60), ' ');
  }

  /** Whether a message could not show this text whole. */
  public static boolean isSensitive(String text) {
    String start = shorten(text, 200);
    return !conceal(start).equals(start);
  }

  private static String conceal(String text) {
    String undated = DATE.matcher(text).replaceAll(found -> shape(found.group()));
    return IDENTIFIER
        .matcher(undated)
        .replaceAll(found -> Matcher.quoteReplacement(mask(found.group())));
  }

  /** How a value is spelt without what it says: {@code 17-MAR-47} is {@code ##-xxx-##}. */
  public static String shape(String text) {
    return shorten(text, 60)
        .replaceAll("\\p{L}", "x")
        .replaceAll("\\p{N}", "#")
        .replaceAll("\\p{Cntrl}", " ");
  }

  public static String quote(String text) {
    return "'" + scrub(text) + "'";
  }

  /** At most so many characters. The cut never falls between the two halves of an emoji. */
  public static String shorten(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 3)) + "...";
  }

  /** At most so many characters, and still unlike any other text that starts and ends alike. */
  public static String abbreviate(String text, int length) {
    String mark = " #" + HexFormat.of().toHexDigits((int) Bytes.of(text).hash());
    return text.codePointCount(0, text.length()) <= length
        ? text
        : shorten(text, length - mark.length()) + mark;
  }
}
