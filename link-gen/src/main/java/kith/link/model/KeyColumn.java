package kith.link.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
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
  /** The key is in this second table, which shares a column with the first. */
  public record Via(Table table, String column, RowFilter where) implements Serializable {}

  /** The table that has the key and its weight. */
  public Table keyTable() {
    return via == null ? table : via.table();
  }

  /** The filter on the rows of the {@link #keyTable}. */
  public RowFilter keyFilter() {
    return via == null ? where : via.where();
  }
}
