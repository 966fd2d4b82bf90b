package kith.link.table;

import com.google.common.collect.ImmutableList;

/** The columns that a run uses of one table. Their cells change as the table is read. */
public final class Row {
  private final ImmutableList<String> names;
  private final Column[] columns;

  Row(ImmutableList<String> names) {
    this.names = names;
    this.columns = names.stream().map(Column::new).toArray(Column[]::new);
  }

  public Column column(String name) {
    return columns[names.indexOf(name)];
  }

  Cell cell(int slot) {
    return columns[slot].cell();
  }

  int width() {
    return columns.length;
  }
}
