package kith.link.config;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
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
public record Flag(ValueRows rows, @Nullable String column) implements Serializable {
  /** Null if the {@code customers} section, whose table and id these are, has no flag. */
  static @Nullable Flag read(
      Section customers, LinkSection.Context context, Table table, String id) {
    if (!customers.has("flag") || !customers.isMapping("flag")) {
      String column = customers.optionalText("flag");
      return column == null
          ? null
          : new Flag(new ValueRows(table, id, RowFilter.none(table), null), column);
    }
    Section own = requireNonNull(customers.optionalSection("flag"));
    own.allow("table", "customer", "column", "where", "via");
    return new Flag(
        ValueRows.read(own, context, context.tableOf(own), own.text("customer", id)),
        own.optionalText("column"));
  }
}
