package kith.link.match.read;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.link.clean.Cleaning;
import kith.link.clean.Mailboxes;
import kith.link.match.compare.FieldKind;
import kith.table.config.Table;
import kith.table.value.BadRow;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Cleans the cells of one field by its kind. A mistyped cell is never refused: it is evidence too.
 */
final class FieldReader {
  /** Comparing words costs the square of a value's length. */
  private static final int MAX_LENGTH = 200;

  /** The end of a phone number is the same with and without a country's or trunk prefix. */
  private static final int PHONE_DIGITS = 9;

  private static final Pattern NUMERIC_DATE =
      Pattern.compile("(\\d{1,4})[-/. ]+(\\d{1,2})[-/. ]+(\\d{1,4})(?:\\D.*)?");
  private static final Bytes MISSING = new Bytes();

  private final FieldKind kind;
  private final Column cell;
  private final Cleaning.Cleaner cleaner;
  private final @Nullable DateStyle dateStyle;
  private final @Nullable Dates dates;
  private final TextIndex listedWords = new TextIndex();
  private final byte[] plain = new byte[MAX_LENGTH];
  private final Bytes view = new Bytes();

  FieldReader(FieldKind kind, Column cell, @Nullable DateStyle dateStyle) {
    this.kind = kind;
    this.cell = cell;
    this.dateStyle = dateStyle;
    dates = dateStyle == null ? null : new Dates(dateStyle);
    Cleaning.NAME.listedWords().forEach(word -> listedWords.add(Bytes.of(word)));
    cleaner =
        switch (kind) {
          case NAME, TEXT -> Cleaning.nameAsWritten();
          case ADDRESS -> Cleaning.ADDRESS.cleaner();
          case PHONE, DATE -> Cleaning.DIGITS.cleaner();
          case EMAIL -> text -> Mailboxes.normalise(Folding.fold(text, false));
          case CODE, CATEGORY -> Cleaning.plainCode();
        };
  }

  /** The current row's value, which is empty if it is missing. It is valid until the next call. */
  Bytes read() {
    if ((kind == FieldKind.DATE ? cell.lacksDate() : cell.lacksKey()) || cell.isRounded()) {
      return MISSING;
    }
    Bytes value = readPlain(cell.key()) ? view : Bytes.of(clean());
    return kind == FieldKind.PHONE && value.length() > PHONE_DIGITS
        ? view.view(value.array(), value.length() - PHONE_DIGITS, PHONE_DIGITS)
        : value;
  }

  /**
   * Most cells are ASCII that needs only its case folded or its separators dropped. This puts such
   * a cell's value in {@link #view} without decoding it, and returns false for any other.
   */
  private boolean readPlain(Bytes text) {
    if (kind == FieldKind.ADDRESS || kind == FieldKind.EMAIL || text.length() > MAX_LENGTH) {
      return false;
    }
    byte[] bytes = text.array();
    int length = 0;
    int digits = 0;
    for (int i = text.offset(), end = i + text.length(); i < end; i++) {
      int lower = bytes[i] | ' ';
      if (bytes[i] < 0) {
        return false;
      } else if (bytes[i] >= '0' && bytes[i] <= '9') {
        digits++;
        plain[length++] = bytes[i];
      } else if (lower >= 'a' && lower <= 'z') {
        plain[length++] = (byte) lower;
      }
    }
    view.view(plain, 0, length);
    return switch (kind) {
      case NAME, TEXT ->
          digits == 0 && length == text.length() && listedWords.find(view) == TextIndex.ABSENT;
      case DATE -> digits == 8 && text.length() == 10 && text.at(4) == '-' && text.at(7) == '-';
      case PHONE -> digits == length;
      default -> true;
    };
  }

  private String clean() {
    String value = dates != null ? date(dates) : cleaner.clean(cell.key().toString());
    return value.length() <= MAX_LENGTH ? value : value.substring(0, MAX_LENGTH).strip();
  }

  /** Eight digits, year first, even where they are no day of the calendar. */
  private String date(Dates parser) {
    try {
      LocalDate day = LocalDate.ofEpochDay(parser.epochDay(cell));
      return cleaner.clean(day.toString());
    } catch (BadRow mistyped) {
      Matcher parts = NUMERIC_DATE.matcher(cell.toString());
      if (!parts.matches()) {
        return cleaner.clean(cell.key().toString());
      }
      boolean yearFirst = parts.group(1).length() > 2;
      boolean monthFirst = !yearFirst && requireNonNull(dateStyle).order() == Table.DateOrder.MDY;
      return parts.group(yearFirst ? 1 : 3)
          + Strings.padStart(parts.group(monthFirst ? 1 : 2), 2, '0')
          + Strings.padStart(parts.group(yearFirst ? 3 : monthFirst ? 2 : 1), 2, '0');
    }
  }
}
