package kith.link.match.read;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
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

  private static final int MAX_REMEMBERED = 1 << 15;
  private static final Pattern NUMERIC_DATE =
      Pattern.compile("(\\d{1,4})[-/. ]+(\\d{1,2})[-/. ]+(\\d{1,4})(?:\\D.*)?");
  private static final Bytes MISSING = new Bytes();

  private final FieldKind kind;
  private final Column cell;
  private final Cleaning.Cleaner cleaner;
  private final @Nullable DateStyle dateStyle;
  private final @Nullable Dates dates;
  private final TextIndex spellings = new TextIndex();
  private final TextList cleaned = new TextList();
  private final Bytes view = new Bytes();
  private int repeats;

  FieldReader(FieldKind kind, Column cell, @Nullable DateStyle dateStyle) {
    this.kind = kind;
    this.cell = cell;
    this.dateStyle = dateStyle;
    dates = dateStyle == null ? null : new Dates(dateStyle);
    cleaner =
        switch (kind) {
          case NAME, TEXT -> Cleaning.nameAsWritten();
          case ADDRESS -> Cleaning.ADDRESS.cleaner();
          case PHONE, DATE -> Cleaning.DIGITS.cleaner();
          case EMAIL ->
              text ->
                  Mailboxes.normalise(Folding.fold(Folding.visible(text), false))
                      .replace('\t', ' ');
          case CODE, CATEGORY -> Cleaning.plainCode();
        };
  }

  /** The current row's value, which is empty if it is missing. It is valid until the next call. */
  Bytes read() {
    if ((kind == FieldKind.DATE ? cell.lacksDate() : cell.lacksKey()) || cell.isRounded()) {
      return MISSING;
    }
    // Names and dates repeat. A field that has filled the memory without repeating never will.
    if (cleaned.size() == MAX_REMEMBERED && repeats < MAX_REMEMBERED / 4) {
      return Bytes.of(clean());
    }
    int known = spellings.find(cell.text());
    if (known != TextIndex.ABSENT) {
      repeats += cleaned.size() < MAX_REMEMBERED ? 1 : 0;
      return cleaned.get(known, view);
    }
    Bytes value = Bytes.of(clean());
    if (cleaned.size() < MAX_REMEMBERED) {
      spellings.add(cell.text());
      cleaned.add(value);
    }
    return value;
  }

  private String clean() {
    String value = dates != null ? date(dates) : cleaner.clean(cell.key().toString());
    if (kind == FieldKind.PHONE) {
      return value.substring(Math.max(0, value.length() - PHONE_DIGITS));
    }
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
