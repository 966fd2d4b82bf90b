package kith.link.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
import kith.core.config.Section;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where a link finds who holds which key.
 *
 * @param parts the columns that together make the key; usually one
 * @param optional those of them that may be missing
 * @param weight a column beside the key that says how likely it is to be real
 * @param ignore a qualified path to a list of values that link nobody
 * @param shown whether people may see these keys unmasked
 */
public record KeyColumn(
    Table table,
    String customer,
    RowFilter where,
    ImmutableList<String> parts,
    ImmutableSet<String> optional,
    @Nullable String weight,
    @Nullable Via via,
    @Nullable String ignore,
    boolean caseSensitive,
    boolean shown)
    implements Serializable {
  /** The key is in this second table, whose {@code column} equals the first's {@code ownColumn}. */
  public record Via(Table table, String column, String ownColumn, RowFilter where)
      implements Serializable {
    /** Null if these settings have no {@code via}. */
    public static @Nullable Via read(Section settings, LinkSection.Context context) {
      Section join = settings.optionalSection("via");
      if (join == null) {
        return null;
      }
      join.allow("table", "column", "equals", "where");
      Table table = context.tableOf(join);
      String column = join.text("column");
      return new Via(
          table,
          column,
          join.has("equals") ? join.text("equals") : column,
          RowFilter.read(join, table));
    }
  }

  /** The table that has the key and its weight. */
  public Table keyTable() {
    return via == null ? table : via.table();
  }

  /** The filter on the rows of the {@link #keyTable}. */
  public RowFilter keyFilter() {
    return via == null ? where : via.where();
  }
}
