package kith.link.config;

import java.io.Serializable;
import kith.link.model.Matching;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * The table of customer records, and its columns.
 *
 * @param person records with one value here are one customer
 * @param match how records without a person code are resolved to persons; null if they are not
 * @param keepsUncoded whether a record that has no person code, and matches none, is a customer
 * @param flag marks the known cases, such as confirmed fraud
 * @param minMatch the least share of a link's rows that must name a known record
 * @param showPerson whether the report and {@code explain} may show person codes
 */
public record Customers(
    Table table,
    String id,
    @Nullable String person,
    @Nullable Matching match,
    boolean keepsUncoded,
    @Nullable String registered,
    @Nullable Location location,
    @Nullable Flag flag,
    double minMatch,
    boolean showPerson)
    implements Serializable {
  /** Whether customers go by a code that people must not see. */
  public boolean hidesPerson() {
    return person != null && !showPerson && !keepsUncoded;
  }

  /**
   * Columns of the customer table. More than {@code maxAtPoint} customers on one point have no
   * address.
   */
  public record Location(
      String latitude,
      String longitude,
      @Nullable String town,
      @Nullable Towns towns,
      int maxAtPoint)
      implements Serializable {}

  /** The table of towns, and its columns. The area is in square kilometres. */
  public record Towns(Table table, String id, String population, String area)
      implements Serializable {}
}
