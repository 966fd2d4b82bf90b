package kith.link.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.Serializable;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.BitSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import kith.core.Masking;
import kith.core.collect.TextIndex;
import kith.core.config.Section;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import kith.table.value.Folding;
import kith.table.value.MissingValues;

/**
 * A link's {@code where}: the conditions that a row must all meet. A missing cell meets none.
 *
 * @param values by column, the folded texts that it may hold
 * @param periods by column, the days that it may hold
 */
public record RowFilter(
    Table table, ImmutableSetMultimap<String, String> values, ImmutableMap<String, Period> periods)
    implements Serializable {
  private static final int MAX_REMEMBERED = 1 << 16;

  /** Days since 1970, both ends included. */
  record Period(long from, long to) implements Serializable {}

  public static RowFilter none(Table table) {
    return new RowFilter(table, ImmutableSetMultimap.of(), ImmutableMap.of());
  }

  /** Reads the {@code where} of a section. Without one, every row passes. */
  public static RowFilter read(Section section, Table table) {
    ImmutableSetMultimap.Builder<String, String> values = ImmutableSetMultimap.builder();
    ImmutableMap.Builder<String, Period> periods = ImmutableMap.builder();
    Section where = section.optionalMapping("where");
    if (where != null) {
      MissingValues missing = new MissingValues(table.missingWords());
      for (String column : where.keys()) {
        if (where.isMapping(column)) {
          periods.put(column, period(where, column));
          continue;
        }
        for (String value : where.oneOrMore(column)) {
          Column cell = new Column(table, column, missing);
          cell.set(value);
          if (cell.isMissing()) {
            throw where.fault(
                column,
                "names "
                    + Masking.quote(value)
                    + ", which is read as a missing value; if it is real, give the table its own 'missing' list");
          }
          values.put(column, standard(cell));
        }
      }
    }
    return new RowFilter(table, values.build(), periods.buildOrThrow());
  }

  /** A typed word may end in a full stop, or be in the wide letters of an Asian keyboard. */
  private static String standard(Column cell) {
    String text = Normalizer.normalize(cell.key().toString(), Normalizer.Form.NFKC);
    return Folding.fold(
        text.length() > 1 && text.endsWith(".") ? text.substring(0, text.length() - 1) : text,
        false);
  }

  private static Period period(Section where, String column) {
    Section days = requireNonNull(where.optionalMapping(column));
    days.allow("from", "to");
    Period period = new Period(day(days, "from", Long.MIN_VALUE), day(days, "to", Long.MAX_VALUE));
    if (days.keys().isEmpty() || period.from > period.to) {
      throw where.fault(column, "needs a 'from' day, a 'to' day, or both in that order");
    }
    return period;
  }

  private static long day(Section days, String end, long otherwise) {
    String text = days.optionalText(end);
    try {
      return text == null ? otherwise : LocalDate.parse(text).toEpochDay();
    } catch (DateTimeParseException e) {
      throw days.fault(end, "must be a day such as 2016-01-31");
    }
  }

  public Set<String> columns() {
    return Sets.union(values.keySet(), periods.keySet());
  }

  /** Looks into the table for how its dates are written. */
  public Prepared prepare(Tables tables) throws IOException {
    ImmutableMap.Builder<String, DateStyle> styles = ImmutableMap.builder();
    for (String column : periods.keySet()) {
      styles.put(column, tables.dateStyle(table, column));
    }
    return new Prepared(this, styles.buildOrThrow());
  }

  /** A filter with all that a task needs to apply it. */
  public record Prepared(RowFilter filter, ImmutableMap<String, DateStyle> styles)
      implements Serializable {
    /** Tells whether the row being read passes. */
    public BooleanSupplier on(Row row) {
      BooleanSupplier all = () -> true;
      for (String column : filter.columns()) {
        BooleanSupplier before = all;
        BooleanSupplier own =
            styles.containsKey(column) ? inPeriod(column, row) : hasValue(column, row);
        all = () -> before.getAsBoolean() && own.getAsBoolean();
      }
      return all;
    }

    private BooleanSupplier hasValue(String column, Row row) {
      Column cell = row.column(column);
      ImmutableSet<String> wanted = filter.values.get(column);
      // A column that is filtered by value has few values, so each is compared once.
      TextIndex seen = new TextIndex();
      BitSet passing = new BitSet();
      return () -> {
        if (seen.size() == MAX_REMEMBERED) {
          seen.clear();
        }
        int known = seen.size();
        int index = seen.add(cell.text());
        if (index == known) {
          passing.set(index, !cell.isMissing() && wanted.contains(standard(cell)));
        }
        return passing.get(index);
      };
    }

    private BooleanSupplier inPeriod(String column, Row row) {
      Column cell = row.column(column);
      Dates dates = new Dates(requireNonNull(styles.get(column)));
      Period period = requireNonNull(filter.periods.get(column));
      return () -> {
        if (cell.lacksDate()) {
          return false;
        }
        int day = dates.epochDay(cell);
        return day >= period.from && day <= period.to;
      };
    }
  }
}
