package kith.link.config;

import com.google.common.collect.ImmutableSetMultimap;
import java.io.Serializable;
import java.util.stream.Stream;
import kith.core.config.Section;
import kith.link.model.KeyColumn;
import kith.link.model.LinkSection;
import kith.link.model.RowFilter;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * The rows that hold a flag or a measure, and how each leads to its customer.
 *
 * @param holder the column with the customer's id or, with {@code owners}, the one to join on
 * @param owners null if the rows name their customers themselves
 */
public record ValueRows(Table table, String holder, RowFilter where, @Nullable Owners owners)
    implements Serializable {
  /** The table that says whose each value of {@code column} is, as policies do for claims. */
  public record Owners(Table table, String customer, String column, RowFilter where)
      implements Serializable {}

  /** Reads {@code where} and {@code via} of a section that names this table and customer column. */
  static ValueRows read(Section own, LinkSection.Context context, Table table, String customer) {
    RowFilter where = RowFilter.read(own, table);
    KeyColumn.Via via = own.has("via") ? KeyColumn.Via.read(own, context) : null;
    return via == null
        ? new ValueRows(table, customer, where, null)
        : new ValueRows(
            via.table(),
            via.column(),
            via.where(),
            new Owners(table, customer, via.ownColumn(), where));
  }

  /** Adds the columns that it reads, with the one that holds the value if there is one. */
  public void addColumns(
      ImmutableSetMultimap.Builder<Table, String> columns, @Nullable String value) {
    columns
        .put(table, holder)
        .putAll(table, Stream.ofNullable(value).toList())
        .putAll(table, where.columns());
    if (owners != null) {
      columns
          .putAll(owners.table, owners.customer, owners.column)
          .putAll(owners.table, owners.where.columns());
    }
  }
}
