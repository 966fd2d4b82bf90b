package kith.table;

import com.google.common.math.Quantiles;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import kith.table.config.Table;
import kith.table.file.Piece;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;

/**
 * Finds how a column writes its dates. It reads until its dates prove the order, or so many need
 * none that the file has another spelling.
 */
final class DateStyleSearch implements Piece.Listener {
  private static final int ENOUGH = 1000;

  /** A mistyped date may prove the wrong order, so one order must lead by so many. */
  private static final int CLEAR_LEAD = 10;

  private final Table table;
  private final Column dates;
  private final LongArrayList numbers = new LongArrayList();

  /** The dates that prove the day to come first, less those that prove the month to. */
  private int lead;

  private boolean anyProven;
  private int compactDates;
  private int withoutOrder;

  DateStyleSearch(Table table, Column dates) {
    this.table = table;
    this.dates = dates;
  }

  /** Returns whether the next piece is worth reading. */
  boolean startPiece() {
    boolean first = withoutOrder == 0 && numbers.isEmpty();
    withoutOrder = 0;
    return numbers.size() < ENOUGH && (!knowsOrder() || first);
  }

  private boolean knowsOrder() {
    return table.dateOrder() != null || Math.abs(lead) >= CLEAR_LEAD;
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
    Table.DateOrder proven = Dates.provenOrder(text);
    lead += proven == null ? 0 : proven == Table.DateOrder.DMY ? 1 : -1;
    anyProven |= proven != null;
    withoutOrder = 1;
    return !knowsOrder();
  }

  DateStyle result() {
    Table.DateOrder found =
        !anyProven ? null : lead >= 0 ? Table.DateOrder.DMY : Table.DateOrder.MDY;
    return new DateStyle(
        table.dateOrder() != null ? table.dateOrder() : found,
        ticksPerSecond(),
        table.timeZone(),
        DateStyle.LAST_OF_RR);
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
