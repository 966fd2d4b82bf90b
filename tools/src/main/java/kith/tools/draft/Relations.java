package kith.tools.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
                    .thenComparingLong(field ->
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
        .or(() ->
            table.first(field ->
                field.name.is(Hint.CUSTOMER) && isNamedAsCustomer(id) && looksAlike(id, field)))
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
   * How the rows of a table lead to their customers.
   *
   * @param holder the table's column that names a customer, or a row of the other table
   * @param joined what {@code holder} equals in the other table; null if there is no other
   * @param customer the column that names the customer, in whichever table has it
   */
  record Route(
      SampledTable.Field holder,
      SampledTable.@Nullable Field joined,
      SampledTable.Field customer) {}

  Optional<Route> routeOf(SampledTable table) {
    return customerIn(table)
        .map(customer -> new Route(customer, null, customer))
        .or(() -> joinOf(table));
  }

  /** A table without customers may belong to one that has them, as claims do to policies. */
  private Optional<Route> joinOf(SampledTable table) {
    List<Route> routes = new ArrayList<>();
    for (SampledTable other : tables) {
      Optional<SampledTable.Field> customer = customerIn(other);
      for (SampledTable.Field holder :
          customer.isPresent() ? table.fields : List.<SampledTable.Field>of()) {
        other.fields.stream()
            .filter(joined -> joins(holder, joined))
            .forEach(joined -> routes.add(new Route(holder, joined, customer.get())));
      }
    }
    // A row that belongs to one of the other table's says more than one that many refer to.
    return routes.stream()
        .max(
            Comparator.comparing((Route route) -> requireNonNull(route.joined).isUnique())
                .thenComparingInt(route ->
                    Sets.intersection(route.holder.distinct, requireNonNull(route.joined).distinct)
                        .size()));
  }

  private static boolean joins(SampledTable.Field a, SampledTable.Field b) {
    boolean whole = a.owner().isWhole() && b.owner().isWhole();
    return Stream.of(a, b)
            .allMatch(field -> field.kind == ColumnKind.CODE || field.kind == ColumnKind.ACCOUNT)
        && (a.isUnique() || b.isUnique())
        && ((a.name.isLike(b.name) && !a.name.words().equals("id"))
            || refersTo(a, b)
            || refersTo(b, a)
            || overlap(a, b))
        && (whole ? !Collections.disjoint(a.distinct, b.distinct) : looksAlike(a, b));
  }

  /** As order_id does to the id of orders. */
  private static boolean refersTo(SampledTable.Field reference, SampledTable.Field id) {
    String table = id.owner().name.words().replaceFirst("ies$", "y").replaceFirst("s$", "");
    return id.isUnique() && reference.name.isLike(new ColumnName(table + " " + id.name.words()));
  }

  /**
   * The settings that lead from a customer to a table's rows, or to those that meet a condition.
   */
  String source(Route route, String where) {
    SampledTable.Field joined = route.joined;
    boolean usual =
        customers != null && requireNonNull(id).name.text().equals(route.customer.name.text());
    String first =
        "table: "
            + route.customer.owner().name
            + (usual ? "" : ", customer: " + route.customer.name);
    String filter = where.isEmpty() ? "" : ", where: {" + where + "}";
    return joined == null
        ? first + filter
        : first
            + ", via: {table: "
            + route.holder.owner().name
            + ", column: "
            + route.holder.name
            + (joined.name.text().equals(route.holder.name.text())
                ? ""
                : ", equals: " + joined.name)
            + filter
            + "}";
  }
}
