package kith.table.value;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads amounts as spreadsheets and ledgers write them, such as {@code € 1.234,50} or {@code
 * (12.00)}.
 */
public final class Money {
  private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}|(?<!\\p{L})[A-Z]{3}(?!\\p{L})");

  private static final Pattern SIGN = Pattern.compile("\\p{Sc}");

  /** Groups of thousands, or India's of hundreds, and then perhaps decimals behind another sign. */
  private static final Pattern GROUPED =
      Pattern.compile("(\\d{1,3}([,.'’\\h])(?:\\d{2,3}\\2)*\\d{3})(?:(?!\\2)[.,](\\d+))?");

  private static final Pattern SINGLE =
      Pattern.compile("(\\d+[.,]?\\d*|[.,]\\d+)(?:[eE][-+]?\\d{1,2})?");
  private static final Pattern AMBIGUOUS =
      Pattern.compile("[^\\d.,]*[1-9]\\d{0,2},\\d{3}[^\\d.,]*");
  private static final int MAX_LENGTH = 60;

  private Money() {}

  /**
   * "1,234" may be one thousand or about one. Behind a currency's sign nobody writes three
   * decimals.
   */
  static boolean isAmbiguous(String text) {
    return AMBIGUOUS.matcher(text).matches() && !SIGN.matcher(text).find();
  }

  /** The amount as {@link BigDecimal} reads it; null if it is none, or is ambiguous. */
  public static @Nullable String plain(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    if (isPlain(text)) {
      return text;
    }
    String rest = Blanks.trim(CURRENCY.matcher(text).replaceFirst("").replace('\u2212', '-'));
    boolean bracketed = rest.startsWith("(") && rest.endsWith(")");
    boolean minusLast = rest.endsWith("-");
    boolean negative = bracketed || minusLast || rest.startsWith("-");
    rest =
        Blanks.trim(
            rest.substring(
                !minusLast && (negative || rest.startsWith("+")) ? 1 : 0,
                rest.length() - (bracketed || minusLast ? 1 : 0)));
    boolean percent = rest.endsWith("%");
    String digits =
        isAmbiguous(text)
            ? null
            : digits(
                percent ? Blanks.trim(rest.substring(0, rest.length() - 1)) : rest,
                SIGN.matcher(text).find());
    return digits == null
        ? null
        : new BigDecimal((negative ? "-" : "") + digits).movePointLeft(percent ? 2 : 0).toString();
  }

  private static boolean isPlain(String text) {
    int point = text.indexOf('.');
    boolean plain = !text.isEmpty() && point != 0;
    for (int i = 0; i < text.length() && plain; i++) {
      plain = i == point || (text.charAt(i) >= '0' && text.charAt(i) <= '9');
    }
    return plain;
  }

  private static @Nullable String digits(String text, boolean hasSign) {
    Matcher parts = GROUPED.matcher(text);
    if (SINGLE.matcher(text).matches() && !(hasSign && parts.matches() && text.charAt(0) != '0')) {
      return text.replace(',', '.');
    }
    return parts.matches()
        ? parts.group(1).replace(parts.group(2), "")
            + (parts.group(3) == null ? "" : "." + parts.group(3))
        : null;
  }
}
