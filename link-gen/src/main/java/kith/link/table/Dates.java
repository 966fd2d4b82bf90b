package kith.link.table;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.config.Table;
import kith.core.job.TextIndex;
import org.jspecify.annotations.Nullable;

/** Reads dates in their common spellings. Day and month are never guessed. */
public final class Dates {
  private static final String TIME = "(?:(?:[T ,_]+|:)\\d{1,2}[:.]\\d\\d.*|Z|[+-]\\d\\d:?\\d\\d)?";
  private static final String ORDINAL = "(?:st|nd|rd|th)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})[-/. ]+(\\d{1,2}|\\p{L}+)[-/. ]+(\\d{1,2})" + TIME);
  private static final Pattern COMPACT =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:[T ]?\\d{6}Z?)?" + TIME);
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d{1,2})[-/. ]+(\\d{1,2})[-/. ]+(\\d{4}|\\d\\d)" + TIME);
  private static final Pattern DAY_NAME =
      Pattern.compile(
          "(?:\\p{L}+,? )?(\\d{1,2})" + ORDINAL + "[-/. ]*(\\p{L}+)[-/., ]*(\\d{4}|\\d\\d)" + TIME);
  private static final Pattern NAME_DAY =
      Pattern.compile(
          "(?:\\p{L}+,? )?(\\p{L}+)[-/. ]+(\\d{1,2})" + ORDINAL + "[-/., ]+(\\d{4}|\\d\\d)" + TIME);

  /** Two-digit years follow Oracle's RR format: below this they are 20xx. */
  private static final int CENTURY_PIVOT = 50;

  private static final int MAX_REMEMBERED = 1 << 16;

  private final Table.@Nullable DateOrder order;
  private final TextIndex spellings = new TextIndex();
  private final IntArrayList days = new IntArrayList();

  public Dates(Table.@Nullable DateOrder order) {
    this.order = order;
  }

  /** Days since 1970-01-01. A time of day and its zone are ignored. */
  public int epochDay(Column column) {
    int known = spellings.find(column.text());
    if (known != TextIndex.ABSENT) {
      return days.getInt(known);
    }
    int day;
    try {
      day = (int) parse(column).toEpochDay();
    } catch (DateTimeException e) {
      throw column.fault(
          "which is not a date"
              + (order == null || !NUMERIC.matcher(column.toString()).matches()
                  ? "; write it as 2016-01-31"
                  : " in the table's date_order, " + Ascii.toLowerCase(order.name())));
    }
    if (days.size() < MAX_REMEMBERED) {
      spellings.add(column.text());
      days.add(day);
    }
    return day;
  }

  private LocalDate parse(Column column) {
    String text = column.toString();
    Matcher parts = YEAR_FIRST.matcher(text);
    if (parts.matches() || parts.usePattern(COMPACT).matches()) {
      return date(parts, 1, 2, 3);
    }
    if (parts.usePattern(NUMERIC).matches()) {
      if (order == null && Integer.parseInt(parts.group(1)) != Integer.parseInt(parts.group(2))) {
        throw column.fault(
            "and no date shows which of day and month comes first; set the table's date_order to dmy or mdy");
      }
      return order == Table.DateOrder.MDY ? date(parts, 3, 1, 2) : date(parts, 3, 2, 1);
    }
    if (parts.usePattern(DAY_NAME).matches()) {
      return date(parts, 3, 2, 1);
    }
    if (parts.usePattern(NAME_DAY).matches()) {
      return date(parts, 3, 1, 2);
    }
    throw new DateTimeException("no known spelling");
  }

  /** Whether the text gives day and month as numbers before the year. */
  static boolean needsOrder(String text) {
    return NUMERIC.matcher(text).matches();
  }

  /** The only order in which the text can be read, if it has a number above 12 to prove one. */
  static Table.@Nullable DateOrder provenOrder(String text) {
    Matcher parts = NUMERIC.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    boolean firstIsDay = Integer.parseInt(parts.group(1)) > 12;
    boolean secondIsDay = Integer.parseInt(parts.group(2)) > 12;
    if (firstIsDay == secondIsDay) {
      return null;
    }
    return firstIsDay ? Table.DateOrder.DMY : Table.DateOrder.MDY;
  }

  private static LocalDate date(Matcher parts, int yearGroup, int monthGroup, int dayGroup) {
    int year = Integer.parseInt(parts.group(yearGroup));
    if (parts.group(yearGroup).length() == 2) {
      year += year < CENTURY_PIVOT ? 2000 : 1900;
    }
    return LocalDate.of(
        year, month(parts.group(monthGroup)), Integer.parseInt(parts.group(dayGroup)));
  }

  private static int month(String text) {
    Integer number = Ints.tryParse(text);
    if (number != null) {
      return number;
    }
    // Oracle writes the month in the language of its session.
    String start = text.toLowerCase(Locale.ROOT);
    for (String language : List.of("en", "it", "de", "fr", "es", "pt", "nl")) {
      List<Month> months =
          Arrays.stream(Month.values())
              .filter(
                  month ->
                      month
                          .getDisplayName(TextStyle.FULL, Locale.forLanguageTag(language))
                          .toLowerCase(Locale.ROOT)
                          .startsWith(start))
              .toList();
      if (start.length() >= 3 && months.size() == 1) {
        return months.get(0).getValue();
      }
    }
    throw new DateTimeException("no known month");
  }
}
