package kith.table.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates in their common spellings. Day and month are never guessed. A cell is cut into its
 * time and the three fields of its date, whose shapes then choose a {@link DateTimeFormatter}.
 */
public final class Dates {
  private static final Pattern TIME =
      Pattern.compile(
          "(?<=\\d)(?:(?:[T ,_]+|:)(?=\\d{1,2}[:.]\\d\\d)|T(?=\\d{4})| (?=\\d{6}Z?$)|(?=Z$|[+-]\\d\\d:\\d\\d$)).*");
  private static final Pattern TIME_WITH_OFFSET =
      Pattern.compile(
          "[T ]+(\\d{1,2}?)[:.]?(\\d\\d)(?:[:.]?\\d\\d(?:[.,]\\d+)?)? ?([AP]M)? ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?|\\p{L}+/[\\p{L}_]+)(?:\\[.*])?");
  private static final Pattern FIELD = Pattern.compile("(\\d+)(?:st|nd|rd|th)?|(\\p{L}+)");
  private static final Pattern COMPACT =
      Pattern.compile("\\d{8}|(?:19|20)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d(?:\\d\\d){1,3}(?:\\d{3})?");
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d{1,2})[-/. ]+(\\d{1,2})[-/. ]+(?:\\d{4}|\\d\\d)(?:\\D.*)?");
  private static final int SHORTEST_DATE = 6;
  private static final int ISO_DAY_LENGTH = 10;
  private static final int MAX_REMEMBERED = 1 << 16;

  private final DateStyle style;
  private final DateTimeFormatter yearFirst =
      strict(new DateTimeFormatterBuilder().appendPattern("uuuu M d"));
  private final DateTimeFormatter dayFirst;
  private final DateTimeFormatter monthFirst;
  private final Map<String, String> monthNumbers = new HashMap<>();
  private final TextIndex spellings = new TextIndex();
  private final IntArrayList days = new IntArrayList();
  private final Bytes spelling = new Bytes();

  public Dates(DateStyle style) {
    this.style = style;
    dayFirst = yearLast("d M ");
    monthFirst = yearLast("M d ");
  }

  private DateTimeFormatter yearLast(String start) {
    return strict(
        new DateTimeFormatterBuilder()
            .appendPattern(start)
            .appendValueReduced(ChronoField.YEAR, 2, 4, style.latest().getYear() - 99));
  }

  private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
  }

  /** Days since 1970-01-01. A time with an offset is an instant; any other time is ignored. */
  public int epochDay(Column column) {
    Bytes text = column.text();
    spelling.view(
        text.array(), text.offset(), isLocalIsoTime(text) ? ISO_DAY_LENGTH : text.length());
    int known = spellings.find(spelling);
    if (known != TextIndex.ABSENT) {
      return days.getInt(known);
    }
    int day;
    try {
      day = Math.toIntExact(parse(column).toEpochDay());
    } catch (DateTimeException | ArithmeticException e) {
      throw column.faultOfShape(
          "which is not a date"
              + (style.order() == null || !needsOrder(column.toString())
                  ? "; write it as 2016-01-31"
                  : " in the table's date_order, " + Ascii.toLowerCase(style.order().name())));
    }
    if (days.size() < MAX_REMEMBERED) {
      spellings.add(spelling);
      days.add(day);
    }
    return day;
  }

  /** Timestamps rarely repeat, but their days do. */
  private static boolean isLocalIsoTime(Bytes text) {
    boolean local =
        text.length() > ISO_DAY_LENGTH
            && text.at(4) == '-'
            && text.at(7) == '-'
            && (text.at(ISO_DAY_LENGTH) == ' ' || text.at(ISO_DAY_LENGTH) == 'T');
    for (int i = ISO_DAY_LENGTH + 1; local && i < text.length(); i++) {
      local = text.at(i) >= '.' && text.at(i) <= ':';
    }
    return local;
  }

  private LocalDate parse(Column column) {
    String text = column.toString();
    Long ticks = style.ticksPerSecond() == 0 ? null : wholeNumber(text);
    if (ticks != null) {
      return LocalDate.ofInstant(instant(ticks, style.ticksPerSecond()), style.zone());
    }
    Matcher time = TIME.matcher(text);
    int end =
        text.length() > SHORTEST_DATE && time.find(SHORTEST_DATE) ? time.start() : text.length();
    LocalDate day = day(text.substring(0, end), column);
    Matcher offset = TIME_WITH_OFFSET.matcher(text).region(end, text.length());
    if (!offset.matches()) {
      return day;
    }
    int hour = Integer.parseInt(offset.group(1));
    return day.atTime(
            offset.group(3) == null ? hour : hour % 12 + (offset.group(3).equals("PM") ? 12 : 0),
            Integer.parseInt(offset.group(2)))
        .atZone(ZoneId.of(offset.group(4)))
        .withZoneSameInstant(style.zone())
        .toLocalDate();
  }

  private LocalDate day(String text, Column column) {
    if (isCompact(text)) {
      return LocalDate.parse(text.substring(0, 8), DateTimeFormatter.BASIC_ISO_DATE);
    }
    List<String> fields =
        FIELD
            .matcher(text)
            .results()
            .map(field -> field.group(field.group(1) == null ? 2 : 1))
            .toList();
    if (fields.size() == 4 && isWord(fields.get(0))) {
      fields = fields.subList(1, 4); // The day of the week.
    }
    if (fields.size() != 3) {
      throw new DateTimeException("not three fields");
    }
    DateTimeFormatter format = formatOf(fields, column);
    LocalDate day =
        LocalDate.parse(
            fields.stream()
                .map(field ->
                    isWord(field) ? monthNumbers.computeIfAbsent(field, Dates::monthNumber) : field)
                .collect(joining(" ")),
            format);
    boolean twoDigitYear = fields.get(0).length() != 4 || isWord(fields.get(0));
    return twoDigitYear && fields.get(2).length() == 2 && day.isAfter(style.latest())
        ? day.minusYears(100)
        : day;
  }

  private DateTimeFormatter formatOf(List<String> fields, Column column) {
    if (isWord(fields.get(0))) {
      return monthFirst;
    }
    if (fields.get(0).length() > 2) {
      return yearFirst;
    }
    if (isWord(fields.get(1)) || style.order() == Table.DateOrder.DMY) {
      return dayFirst;
    }
    if (style.order() == null
        && !Objects.equals(Ints.tryParse(fields.get(0)), Ints.tryParse(fields.get(1)))) {
      throw column.faultOfShape(
          "and no date shows which of day and month comes first; set the table's date_order to dmy or mdy");
    }
    return monthFirst;
  }

  private static boolean isWord(String field) {
    return field.charAt(0) > '9';
  }

  /** Oracle writes the month in the language of its session, cut to any length. */
  private static String monthNumber(String name) {
    String start = name.toLowerCase(Locale.ROOT);
    for (String language : List.of("en", "it", "de", "fr", "es", "pt", "nl")) {
      List<Month> months =
          Arrays.stream(Month.values())
              .filter(month ->
                  month
                      .getDisplayName(TextStyle.FULL, Locale.forLanguageTag(language))
                      .toLowerCase(Locale.ROOT)
                      .startsWith(start))
              .toList();
      if (start.length() >= 3 && months.size() == 1) {
        return Integer.toString(months.get(0).getValue());
      }
    }
    throw new DateTimeException("no known month");
  }

  static Instant instant(long ticks, long ticksPerSecond) {
    return Instant.ofEpochSecond(
        Math.floorDiv(ticks, ticksPerSecond),
        Math.floorMod(ticks, ticksPerSecond) * (1_000_000_000 / ticksPerSecond));
  }

  public static @Nullable Long wholeNumber(String text) {
    return Longs.tryParse(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
  }

  /** Whether the text has the shape of 20160131, with or without a time behind it. */
  public static boolean isCompact(String text) {
    return COMPACT.matcher(text).matches();
  }

  /** Whether the text gives day and month as numbers before the year. */
  public static boolean needsOrder(String text) {
    return NUMERIC.matcher(text).matches();
  }

  /** The only order in which the text can be read, if it has a number above 12 to prove one. */
  public static Table.@Nullable DateOrder provenOrder(String text) {
    Matcher parts = NUMERIC.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    boolean firstIsDay = Integer.parseInt(parts.group(1)) > 12;
    boolean secondIsDay = Integer.parseInt(parts.group(2)) > 12;
    return firstIsDay == secondIsDay
        ? null
        : firstIsDay ? Table.DateOrder.DMY : Table.DateOrder.MDY;
  }
}
