package kith.table;

import com.google.common.math.Quantiles;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import kith.table.config.Table;
import kith.table.file.Piece;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import org.jspecify.annotations.Nullable;

/**
 * Finds how a column writes its dates. It reads until a date proves the order, or so many need none
 * that the file has another spelling.
 */
final class DateStyleSearch implements Piece.Listener {
  private static final int ENOUGH = 1000;

  private final Table table;
  private final Column dates;
  private final LongArrayList numbers = new LongArrayList();
  private Table.@Nullable DateOrder order;
  private int compactDates;
  private int withoutOrder;

  DateStyleSearch(Table table, Column dates) {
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
    return new DateStyle(order, ticksPerSecond(), table.timeZone(), DateStyle.LAST_OF_RR);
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
