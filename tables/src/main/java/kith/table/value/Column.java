package kith.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.storage.Locations;
import kith.table.config.Table;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A column of the row being read. Its readers throw {@link BadRow} for a cell that does not fit.
 */
public final class Column {
  private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,](\\d+))?[eE]\\+(\\d{1,3})");

  /** A double holds every whole number of so many digits. */
  private static final int EXACT_DIGITS = 15;

  private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:[,.' \u00A0]\\d{3})+");

  /** MySQL's zero date in any spelling, and the missing date of pandas. */
  private static final Pattern NO_DATE = Pattern.compile("0[-0/.:T ]*|NaT");

  private final String name;
  private final String place;
  private final MissingValues missingValues;

  /** The trimmed cell, as UTF-8 in a buffer that the next row reuses. */
  private final Bytes text = new Bytes();

  private final Bytes key = new Bytes();
  private byte[] buffer = new byte[64];

  /** What this cell has in place of a value; null if it has one. */
  private @Nullable String missingAs = "";

  /** The same for a cell that is missing only when it is read as a key, number or date. */
  private @Nullable String placeholder;

  private final Multiset<String> missingCounts = HashMultiset.create();

  public Column(Table table, String name, MissingValues missingValues) {
    this.place = Locations.show(new Path(table.path())) + ": column '" + name + "'";
    this.name = name;
    this.missingValues = missingValues;
  }

  public void set(char[] chars, int from, int to) {
    from = Blanks.skip(chars, from, to);
    int length = Blanks.skipBack(chars, from, to) - from;
    if (length > buffer.length) {
      buffer = new byte[2 * length];
    }
    byte[] bytes = buffer;
    int allBits = 0;
    for (int i = 0; i < length; i++) {
      char c = chars[from + i];
      allBits |= c;
      bytes[i] = (byte) c;
    }
    if (allBits < 0x80) {
      text.view(buffer, 0, length);
    } else {
      byte[] utf8 = new String(chars, from, length).getBytes(UTF_8);
      text.view(utf8, 0, utf8.length);
    }
    missingAs = missingValues.wordOf(text);
    placeholder = null;
  }

  public void set(String value) {
    set(value.toCharArray(), 0, value.length());
  }

  /** Call this once a row, when all its readers are done. */
  public void countIfMissing() {
    String word = missingAs != null ? missingAs : placeholder;
    if (word != null && !word.isEmpty()) {
      missingCounts.add(word);
    }
  }

  /** The words and placeholders that were read as missing. Empty cells are not among them. */
  public Multiset<String> missingCounts() {
    return missingCounts;
  }

  /** Its table's path and its name, for a message. */
  public String place() {
    return place;
  }

  public String name() {
    return name;
  }

  public boolean isMissing() {
    return missingAs != null;
  }

  /** Whether a key or person code is missing. An id is not read so: 0000 may be the first. */
  public boolean lacksKey() {
    return isMissing() || isPlaceholder(MissingValues.isPlaceholder(text));
  }

  /** NaN is no number even where a table's own missing words leave it out. */
  public boolean lacksNumber() {
    return isMissing() || isPlaceholder(text.length() == 3 && toString().equalsIgnoreCase("nan"));
  }

  public boolean lacksDate() {
    return isMissing()
        || isPlaceholder(
            (text.at(0) == '0' || text.at(0) == 'N') && NO_DATE.matcher(toString()).matches());
  }

  private boolean isPlaceholder(boolean found) {
    if (found) {
      placeholder = Masking.shorten(Ascii.toUpperCase(toString()), 30);
    }
    return found;
  }

  public Bytes text() {
    return text;
  }

  /** Whether a spreadsheet has cut a long number down to the likes of 4.53E+15. */
  public boolean isRounded() {
    int length = text.length();
    if (length < 5 || (text.at(length - 3) != '+' && text.at(length - 4) != '+')) {
      return false;
    }
    Matcher parts = ROUNDED.matcher(toString());
    // NumPy writes 7 as 7.000000000000000000e+00, which has lost nothing.
    return parts.matches()
        && Integer.parseInt(parts.group(2))
            > Math.min(EXACT_DIGITS - 1, Strings.nullToEmpty(parts.group(1)).length());
  }

  /** The text of a key or person code. Where pandas has written 123 as 123.0, it is 123. */
  public Bytes key() {
    return key.view(text.array(), text.offset(), Numbers.lengthAsWhole(text));
  }

  /** The text of an id or person code, which a spreadsheet must not have rounded. */
  public Bytes identifier() {
    requireUnrounded();
    return text;
  }

  public void requireUnrounded() {
    if (isRounded()) {
      throw fault(
          "a number that a spreadsheet has rounded, which would link strangers; export the column as text");
    }
  }

  /** A number with a decimal point or comma, from {@code least} to {@code most}. */
  public double number(long least, long most) {
    double number = Numbers.parse(text);
    if (!(number >= least && number <= most)) {
      throw fault("not a number from " + least + " to " + most);
    }
    return number;
  }

  /** A whole number of things, which may have separators between its thousands. */
  public double count() {
    return GROUPED.matcher(toString()).matches()
        ? Double.parseDouble(CharMatcher.inRange('0', '9').retainFrom(toString()))
        : number(0, Long.MAX_VALUE);
  }

  /** A number of any size. "1,234" may be one thousand or about one, so it is refused. */
  public double amount() {
    double number = Numbers.parse(text);
    return Double.isFinite(number) && (text.length() <= 4 || text.at(text.length() - 4) != ',')
        ? number
        : Double.parseDouble(decimal());
  }

  /**
   * An amount of money with all its digits, as {@link BigDecimal} reads it. It may have a
   * currency's sign or code, separators between its thousands, and brackets or a final minus if it
   * is negative.
   */
  public String decimal() {
    String decimal = Money.plain(toString());
    if (decimal == null) {
      throw fault(
          Money.isAmbiguous(toString())
              ? "where the comma may separate thousands or decimals; write it with neither or with a point"
              : "which is not a number");
    }
    return decimal;
  }

  public BadRow fault(String problem) {
    return new BadRow("column '" + name + "' holds " + Masking.quote(toString()) + ", " + problem);
  }

  /** A fault that shows only how the cell is spelt, since it may be a birth date. */
  BadRow faultOfShape(String problem) {
    return new BadRow(
        "column '" + name + "' holds a value like '" + Masking.shape(toString()) + "', " + problem);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
