package kith.core;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps card numbers, e-mails and phones out of everything that people read. */
public final class Masking {
  private static final String STARS = "***";
  private static final Pattern SENSITIVE =
      Pattern.compile("[^\\s,;|]+@[^\\s,;|]+|(?:\\d[ ./()-]*){8,}\\d|\\d{6,}");

  private Masking() {}

  /** Enough of a key to recognise it: an e-mail's first letter and domain, else a short tail. */
  public static String mask(String key) {
    int at = key.lastIndexOf('@');
    if (at > 0) {
      return key.substring(0, at > 2 ? key.offsetByCodePoints(0, 1) : 0)
          + STARS
          + key.substring(at);
    }
    int shown = Math.min(4, key.codePointCount(0, key.length()) / 3);
    return STARS + key.substring(key.offsetByCodePoints(key.length(), -shown));
  }

  /**
   * A piece of the user's data, fit for a message: short, on one line, and masked where need be.
   */
  public static String scrub(String text) {
    String masked =
        SENSITIVE
            .matcher(Ascii.truncate(text, 200, ""))
            .replaceAll(found -> Matcher.quoteReplacement(mask(found.group())));
    return CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(masked, 60, "..."), ' ');
  }

  public static String quote(String text) {
    return "'" + scrub(text) + "'";
  }
}
