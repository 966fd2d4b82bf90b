package kith.link.table;

import com.google.common.math.Quantiles;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import kith.core.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * How one column writes its dates, where a single cell cannot tell.
 *
 * @param order of day and month; null if nothing shows it
 * @param ticksPerSecond for a column of times since 1970, as Sqoop writes dates; else 0
 * @param zone where an instant takes its day
 * @param latest no two-digit year falls after this day
 */
public record DateStyle(
    Table.@Nullable DateOrder order, long ticksPerSecond, ZoneId zone, LocalDate latest)
    implements Serializable {
  /** Oracle's RR format takes two-digit years below 50 for 20xx. */
  private static final LocalDate LAST_OF_RR = LocalDate.of(2049, 12, 31);

  /** The same for birth dates, which lie in the past. */
  public DateStyle ofBirths() {
    return new DateStyle(order, ticksPerSecond, zone, LocalDate.now(zone));
  }

  /**
   * Reads until a date proves the order, or so many need none that the file has another spelling.
   */
  static final class Search implements Piece.Listener {
    private static final int ENOUGH = 1000;

    private final Table table;
    private final Column dates;
    private final LongArrayList numbers = new LongArrayList();
    private Table.@Nullable DateOrder order;
    private int compactDates;
    private int withoutOrder;

    Search(Table table, Column dates) {
      this.table = table;
      this.dates = dates;
      this.order = table.dateOrder();
    }

    /** Returns whether the next piece is worth reading. */
    boolean startPiece() {
      boolean first = withoutOrder == 0 && numbers.isEmpty();
      withoutOrder = 0;
      return numbers.size() < ENOUGH && (order == null || first);
    }

    @Override
    public boolean row(long position) {
      if (dates.lacksDate()) {
        return true;
      }
      String text = dates.toString();
      Long number = Dates.wholeNumber(text);
      if (number != null && Dates.isCompact(text)) {
        compactDates++;
      } else if (number != null) {
        numbers.add(Math.abs(number));
      }
      if (!Dates.needsOrder(text)) {
        return ++withoutOrder < ENOUGH;
      }
      order = order != null ? order : Dates.provenOrder(text);
      withoutOrder = 1;
      return order == null;
    }

    DateStyle result() {
      return new DateStyle(order, ticksPerSecond(), table.timeZone(), LAST_OF_RR);
    }

    /**
     * The unit in which the median lies within a few centuries of 1970 and not within its first
     * months. Small numbers, such as a spreadsheet's days, have no unit that can be told.
     */
    private long ticksPerSecond() {
      if (numbers.size() <= compactDates) {
        return 0;
      }
      double median = Quantiles.median().compute(numbers.toLongArray());
      return median < 1e8
          ? 0
          : median < 1e10 ? 1 : median < 1e13 ? 1_000 : median < 1e16 ? 1_000_000 : 1_000_000_000;
    }
  }
}
