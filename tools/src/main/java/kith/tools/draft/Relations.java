package kith.tools.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import kith.core.Masking;
import kith.table.value.Numbers;
import org.jspecify.annotations.Nullable;

/** Which column names the customer in each table, and which table lists the customers. */
final class Relations {
  /** Two columns hold the same ids if so many values of the shorter one, at least, are in both. */
  private static final double OVERLAP = 0.02;

  final ImmutableList<SampledTable> tables;

  /** Null if no column can name a customer. */
  final SampledTable.@Nullable Field id;

  /** Null if the customers are those that the links name. */
  final @Nullable SampledTable customers;

  Relations(ImmutableList<SampledTable> tables) {
    this.tables = tables;
    id =
        tables.stream()
            .flatMap(table -> table.fields.stream())
            .filter(Relations::couldBeId)
            .max(
                Comparator.comparing(Relations::isNamedAsCustomer)
                    .thenComparingLong(
                        field ->
                            tables.stream()
                                .filter(table -> referenceTo(field, table).isPresent())
                                .count())
                    .thenComparing(Relations::listsCustomers)
                    .thenComparing(field -> field.owner().name.is(Hint.CUSTOMERS))
                    .thenComparingInt(field -> field.owner().fields.size()))
            .orElse(null);
    customers =
        id != null
                && (listsCustomers(id)
                    || tables.stream().filter(table -> referenceTo(id, table).isPresent()).count()
                        == 1)
            ? id.owner()
            : null;
  }

  private static boolean couldBeId(SampledTable.Field field) {
    return switch (field.kind) {
      case CODE, QUANTITY, WORDS, ACCOUNT, EMAIL ->
          field.name.is(Hint.CUSTOMER)
              || (field.name.is(Hint.CODE) && field.isUnique())
              || (field == field.owner().fields.get(0)
                  && (field.isUnique() || field.name.words().matches("column 1|id")));
      default -> false;
    };
  }

  private static boolean isNamedAsCustomer(SampledTable.Field field) {
    return field.name.is(Hint.CUSTOMER)
        || (field.owner().name.is(Hint.CUSTOMERS)
            && field.isUnique()
            && field.name.is(Hint.CODE)
            && !field.name.is(Hint.PERSON_CODE));
  }

  /** A narrow table, such as one of accounts, may have a row for only some customers. */
  private static boolean listsCustomers(SampledTable.Field field) {
    return field.isUnique()
        && (field.owner().name.is(Hint.CUSTOMERS)
            || (field.owner().fields.size() > 2 && !field.owner().name.is(Hint.CASES)));
  }

  Optional<SampledTable.Field> customerIn(SampledTable table) {
    return id == null ? Optional.empty() : referenceTo(id, table);
  }

  private static Optional<SampledTable.Field> referenceTo(
      SampledTable.Field id, SampledTable table) {
    if (id.owner() == table) {
      return Optional.of(id);
    }
    // Every table may have an `id` of its own.
    Optional<SampledTable.Field> namesake = table.named(id.name);
    return namesake
        .filter(field -> !field.name.words().equals("id") || !field.isUnique())
        .or(
            () ->
                table.first(
                    field ->
                        field.name.is(Hint.CUSTOMER)
                            && isNamedAsCustomer(id)
                            && looksAlike(id, field)))
        .or(() -> table.first(field -> overlap(id, field)))
        .or(() -> namesake.filter(field -> table.fields.size() <= 2));
  }

  private static boolean looksAlike(SampledTable.Field a, SampledTable.Field b) {
    return !Collections.disjoint(
        Set.copyOf(Lists.transform(a.values, Masking::shape)),
        Set.copyOf(Lists.transform(b.values, Masking::shape)));
  }

  /** Small numbers overlap by chance. */
  private static boolean overlap(SampledTable.Field a, SampledTable.Field b) {
    return !Numbers.areAll(b.values)
        && Sets.intersection(a.distinct, b.distinct).size()
            > OVERLAP * Math.min(a.distinct.size(), b.distinct.size());
  }

  /**
   * A table without customers may hold the keys of one that has them.
   *
   * @param column what both have, once a row in the table of keys
   * @param customer in the other table
   */
  record Join(SampledTable.Field column, SampledTable.Field customer) {}

  Optional<Join> joinOf(SampledTable table) {
    return tables.stream()
        .flatMap(
            other ->
                customerIn(other).stream()
                    .flatMap(
                        customer ->
                            table
                                .first(
                                    field ->
                                        field.isUnique()
                                            && !field.name.words().equals("id")
                                            && other
                                                .first(
                                                    own ->
                                                        own.name
                                                            .text()
                                                            .equalsIgnoreCase(field.name.text()))
                                                .isPresent())
                                .map(column -> new Join(column, customer))
                                .stream()))
        .findFirst();
  }

  /** The settings that name a table and, unless it goes without saying, its customer column. */
  String source(SampledTable.Field customer) {
    return "table: "
        + customer.owner().name
        + (customers != null && requireNonNull(id).name.text().equals(customer.name.text())
            ? ""
            : ", customer: " + customer.name);
  }
}
