package kith.table.value;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import kith.table.config.Table;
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
  public static final LocalDate LAST_OF_RR = LocalDate.of(2049, 12, 31);

  /** The same for birth dates, which lie in the past. */
  public DateStyle ofBirths() {
    return new DateStyle(order, ticksPerSecond, zone, LocalDate.now(zone));
  }
}
