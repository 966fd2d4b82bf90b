package kith.tools.draft;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kith.link.rows.FlagMapper;
import kith.table.value.Money;

/** What a column holds, judged by its first values and, where they leave a doubt, by its name. */
enum ColumnKind {
  EMPTY("no values"),
  YES_NO("yes or no"),
  DATE("dates"),
  AMOUNT("amounts"),
  QUANTITY("numbers"),
  LATITUDE("places"),
  LONGITUDE("places"),
  TEXT("free text"),
  DESCRIPTION("descriptions"),
  FIRST_NAME("names"),
  LAST_NAME("names"),
  FULL_NAME("names"),
  HOUSE_NUMBER("house numbers"),
  EMAIL("e-mails"),
  PHONE("phone numbers"),
  ACCOUNT("accounts, cards or plates"),
  ADDRESS("addresses"),
  POSTCODE("postcodes"),
  WORDS("words"),
  CODE("codes");

  /** The part of a column's values that must fit a kind. The rest are slips. */
  private static final double MOST = 0.8;

  private static final Pattern EMAILS = Pattern.compile("[^\\s@]+@[^\\s@]+");
  private static final Pattern DATES =
      Pattern.compile(
          "(?:\\d{4}([-/.])\\d\\d?\\1\\d\\d?|\\d\\d?([-/.])\\d\\d?\\2(?:\\d\\d){1,2}"
              + "|\\d\\d?[-/. ]*\\p{L}{3,9}[-/., ]*(?:\\d\\d){1,2}|\\p{L}{3,9}\\.? \\d\\d?,? \\d{4})"
              + "(?:[T ,]+\\d\\d?:.*)?|\\d\\d?:\\d\\d(?::\\d\\d)?.{0,7}|\\d{4}-[01]\\d");
  private static final Pattern IBANS = Pattern.compile("(?i)[a-z]{2}\\d\\d(?: ?[a-z0-9]){11,30}");
  private static final Pattern CARDS = Pattern.compile("[2-69](?:[ -]?\\d){14,18}");
  private static final Pattern DIALLED = Pattern.compile("[+(]?\\d[\\d ()./-]{5,20}\\d.{0,10}");
  private static final Pattern PREFIXED =
      Pattern.compile("\\+[\\d ()./-]{8,20}|\\(\\d{3}\\) ?\\d{3}-\\d{4}");
  private static final Pattern STREETS =
      Pattern.compile("\\d+\\w?,? \\p{L}{2,}.* .*|\\p{L}{2,}\\.? .*\\p{L},? \\d+\\w?(?:[,/].*)?");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+(?:\\.0+)?");
  private static final Pattern LONG_NUMBERS = Pattern.compile("\\d{8,}|0\\d{3,}");
  private static final Pattern CENTS = Pattern.compile("[^.,]*(?:[.,]\\d{3})*(?:[.,]\\d\\d?\\D*)?");
  private static final Pattern LETTERS = Pattern.compile("\\D+");
  private static final int SENTENCE = 60;

  private final String words;

  ColumnKind(String words) {
    this.words = words;
  }

  /** For a comment in the draft. */
  String words() {
    return words;
  }

  static ColumnKind of(ColumnName name, List<String> values) {
    if (values.isEmpty()) {
      return EMPTY;
    }
    if (values.stream().allMatch(FlagMapper::isYesOrNo)) {
      return YES_NO;
    }
    if (fit(values, EMAILS)) {
      return EMAIL;
    }
    if (fit(values, DATES)) {
      return DATE;
    }
    if (name.is(Hint.DESCRIPTION)) {
      return DESCRIPTION;
    }
    if (name.is(Hint.POSTCODE)) {
      return POSTCODE;
    }
    if (name.is(Hint.PHONE) ? fit(values, DIALLED) : fit(values, PREFIXED)) {
      return PHONE;
    }
    if (name.is(Hint.HOUSE_NUMBER)) {
      return HOUSE_NUMBER;
    }
    if (fit(values, CARDS) && !name.is(Hint.TIME)) {
      return ACCOUNT;
    }
    if (share(values, value -> Money.plain(value) != null) >= MOST && !isLettered(name, values)) {
      return ofNumbers(name, values);
    }
    return ofText(name, values);
  }

  /** ABC123 reads as an amount in a currency. */
  private static boolean isLettered(ColumnName name, List<String> values) {
    return !name.is(Hint.MONEY)
        && share(values, CharMatcher.inRange('A', 'Z')::matchesAnyOf) >= MOST
        && share(values, CharMatcher.anyOf(".,")::matchesAnyOf) < 1 - MOST;
  }

  private static ColumnKind ofNumbers(ColumnName name, List<String> values) {
    if (name.is(Hint.LATITUDE) || name.is(Hint.LONGITUDE)) {
      return name.is(Hint.LATITUDE) ? LATITUDE : LONGITUDE;
    }
    boolean whole = values.stream().allMatch(WHOLE.asMatchPredicate());
    if (name.is(Hint.TIME) || name.is(Hint.BIRTH)) {
      return fit(values, LONG_NUMBERS) ? DATE : QUANTITY;
    }
    if (name.is(Hint.COUNT)) {
      return QUANTITY;
    }
    if (name.is(Hint.MONEY) && !name.is(Hint.CODE)) {
      return AMOUNT;
    }
    if (name.is(Hint.OWN_KEY) && values.stream().allMatch(value -> value.length() > 4)) {
      return CODE; // An IP address that was stored as a number may have decimals.
    }
    if (name.is(Hint.ACCOUNT) && whole) {
      return ACCOUNT;
    }
    if (Stream.of(Hint.CODE, Hint.CUSTOMER, Hint.OWN_KEY, Hint.PROVIDER, Hint.PERSON_CODE)
            .anyMatch(name::is)
        ? fit(values, WHOLE)
        : fit(values, LONG_NUMBERS)) {
      return CODE;
    }
    return !whole && fit(values, CENTS) ? AMOUNT : QUANTITY;
  }

  private static ColumnKind ofText(ColumnName name, List<String> values) {
    boolean letters = fit(values, LETTERS);
    if (!letters && (name.is(Hint.ACCOUNT) || (fit(values, IBANS) && !name.is(Hint.OWN_KEY)))) {
      return ACCOUNT;
    }
    boolean spaced = share(values, value -> value.contains(" ")) >= 1 - MOST;
    if (!name.is(Hint.PROVIDER)
        && (name.is(Hint.ADDRESS) ? spaced || letters : fit(values, STREETS))) {
      return name.is(Hint.OWN_KEY) ? WORDS : ADDRESS;
    }
    if (spaced && values.stream().mapToInt(String::length).average().orElse(0) > SENTENCE) {
      return TEXT;
    }
    if (letters && name.is(Hint.FIRST_NAME)) {
      return FIRST_NAME;
    }
    if (letters && name.is(Hint.LAST_NAME)) {
      return LAST_NAME;
    }
    if (letters && name.is(Hint.FULL_NAME)) {
      return FULL_NAME;
    }
    return letters ? WORDS : CODE;
  }

  private static boolean fit(List<String> values, Pattern pattern) {
    return share(values, value -> value.length() < 200 && pattern.matcher(value).matches()) >= MOST;
  }

  private static double share(List<String> values, java.util.function.Predicate<String> test) {
    return (double) values.stream().filter(test).count() / values.size();
  }

  static boolean isIban(String value) {
    return IBANS.matcher(value).matches();
  }
}
