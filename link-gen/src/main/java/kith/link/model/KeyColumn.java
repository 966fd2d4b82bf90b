package kith.link.model;

import java.io.Serializable;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where a link finds who holds which key.
 *
 * @param weight a column beside the key that says how likely it is to be real
 * @param ignore a qualified path to a list of values that link nobody
 * @param shown whether people may see these keys unmasked
 */
public record KeyColumn(
    Table table,
    String customer,
    String key,
    @Nullable String weight,
    @Nullable Via via,
    @Nullable String ignore,
    boolean caseSensitive,
    boolean shown)
    implements Serializable {
  /** The key is in this second table, which shares a column with the first. */
  public record Via(Table table, String column) implements Serializable {}

  /** The table that has the key and its weight. */
  public Table keyTable() {
    return via == null ? table : via.table();
  }
}
