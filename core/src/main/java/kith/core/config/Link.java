package kith.core.config;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One reason for customers to be connected. */
public sealed interface Link extends Serializable {
  String name();

  /** Multiplies whatever the link's own rule gives. */
  double probability();

  /** Null for a link that has no keys. */
  default @Nullable KeyColumn keys() {
    return null;
  }

  /** Customers who hold the same key. */
  record SharedKey(String name, double probability, KeyColumn keys, HolderCurve curve)
      implements Link {}

  /** Customers who stand in one row. Its weight is divided by {@code maxWeight}. */
  record Pairs(
      String name,
      double probability,
      Table table,
      String source,
      String target,
      @Nullable String weight,
      long maxWeight)
      implements Link {}

  /** Customers who live close to each other and, if there are keys, hold the same one. */
  record Nearby(String name, double probability, @Nullable KeyColumn keys, Proximity proximity)
      implements Link {}

  /** What a key is, which decides how it is normalised and what its form says. */
  enum KeyType {
    EXACT,
    EMAIL,
    PHONE,
    DOMAIN,
    SURNAME,
    BIRTH_DATE
  }

  /**
   * Where a link finds who holds which key.
   *
   * @param weight a column beside the key that says how likely it is to be real
   * @param ignore a qualified path to a list of values that link nobody
   * @param region the country of phone numbers without a prefix
   * @param shown whether people may see these keys unmasked
   */
  record KeyColumn(
      KeyType type,
      Table table,
      String customer,
      String key,
      @Nullable String weight,
      @Nullable Via via,
      @Nullable String ignore,
      @Nullable String region,
      boolean caseSensitive,
      boolean shown)
      implements Serializable {
    /** The table that has the key and its weight. */
    public Table keyTable() {
      return via == null ? table : via.table();
    }
  }

  /** The key is in this second table, which shares a column with the first. */
  record Via(Table table, String column) implements Serializable {}
}
