package kith.link.config;

import com.google.common.collect.Iterables;
import java.io.Serializable;
import java.util.List;
import kith.link.model.RowFilter;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where a measure's values are.
 *
 * @param number its place among the config's measures
 * @param column null to count the rows
 * @param counted whether only the number of its values matters, so that they need not be numbers
 */
public record MeasureColumn(
    int number,
    Table table,
    String customer,
    @Nullable String column,
    boolean counted,
    RowFilter where)
    implements Serializable {
  public Iterable<String> columns() {
    return Iterables.concat(
        column == null ? List.of(customer) : List.of(customer, column), where.columns());
  }
}
