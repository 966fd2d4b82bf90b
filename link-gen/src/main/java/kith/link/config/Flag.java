package kith.link.config;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.io.Serializable;
import java.util.List;
import kith.core.config.Section;
import kith.link.model.LinkSection;
import kith.link.model.RowFilter;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where the known cases are, such as confirmed fraud.
 *
 * @param column says yes or no for each row; null if every row is a case
 */
public record Flag(Table table, String customer, @Nullable String column, RowFilter where)
    implements Serializable {
  /** Null if the {@code customers} section, whose table and id these are, has no flag. */
  static @Nullable Flag read(
      Section customers, LinkSection.Context context, Table table, String id) {
    if (!customers.has("flag") || !customers.isMapping("flag")) {
      String column = customers.optionalText("flag");
      return column == null ? null : new Flag(table, id, column, RowFilter.none(table));
    }
    Section own = requireNonNull(customers.optionalSection("flag"));
    own.allow("table", "customer", "column", "where");
    Table cases = context.tableOf(own);
    return new Flag(
        cases, own.text("customer", id), own.optionalText("column"), RowFilter.read(own, cases));
  }

  public Iterable<String> columns() {
    return Iterables.concat(
        column == null ? List.of(customer) : List.of(customer, column), where.columns());
  }
}
