package kith.table.file;

import com.google.common.collect.ImmutableList;
import kith.table.config.Table;
import kith.table.value.Column;
import kith.table.value.MissingValues;

/** The columns that a run uses of one table. Their cells change as the table is read. */
public final class Row {
  private final ImmutableList<String> names;
  private final Column[] columns;

  public Row(Table table, ImmutableList<String> names) {
    MissingValues missing = new MissingValues(table.missingWords());
    this.names = names;
    this.columns =
        names.stream().map(name -> new Column(table, name, missing)).toArray(Column[]::new);
  }

  public Column column(String name) {
    return columns[names.indexOf(name)];
  }

  public Column column(int slot) {
    return columns[slot];
  }

  public int width() {
    return columns.length;
  }
}
