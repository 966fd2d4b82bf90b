package kith.core.config;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One reason for customers to be connected. */
public sealed interface Link extends Serializable {
  String name();

  /** Multiplies whatever the link's own rule gives. */
  double probability();

  /** Customers who hold the same key. */
  record SharedKey(String name, double probability, KeyColumn keys) implements Link {}

  /** Customers who stand in one row. */
  record Pairs(
      String name,
      double probability,
      Table table,
      String source,
      String target,
      @Nullable String weight)
      implements Link {}

  /**
   * Where a link finds who holds which key.
   *
   * @param ignore a qualified path to a list of values that link nobody
   * @param shown whether people may see these keys unmasked
   */
  record KeyColumn(
      Table table,
      String customer,
      String key,
      @Nullable Via via,
      @Nullable String ignore,
      boolean caseSensitive,
      boolean shown)
      implements Serializable {}

  /** The key is in this second table, which shares a column with the first. */
  record Via(Table table, String column) implements Serializable {}
}
