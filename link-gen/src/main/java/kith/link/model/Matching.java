package kith.link.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import kith.core.Masking;
import kith.core.config.Section;
import kith.link.match.compare.FieldKind;
import kith.link.match.model.Agglomeration;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Which rows are to be matched, and by which fields.
 *
 * @param name that of its link, or {@link #OF_CUSTOMERS}
 * @param id the column that names a row's customer record
 * @param person a column of person codes; rows with two different ones never match
 * @param model a qualified path to the model of an earlier run; null to learn one
 * @param minProbability records are merged only above this
 * @param shown whether people may see the fields' values unmasked
 */
public record Matching(
    String name,
    Table table,
    String id,
    RowFilter where,
    @Nullable String person,
    ImmutableMap<String, FieldKind> fields,
    @Nullable String model,
    double minProbability,
    boolean shown)
    implements Serializable {
  public static final String OF_CUSTOMERS = "customers.match";
  public static final ImmutableList<String> SETTINGS =
      ImmutableList.of("fields", "model", "min_probability", "show_keys");

  /** The search for blocking rules grows with the square of this. */
  private static final int MAX_FIELDS = 20;

  public static Matching read(
      String name,
      Section settings,
      LinkSection.Context context,
      Table table,
      String id,
      @Nullable String person) {
    Section list = settings.section("fields");
    settings.optionalMapping("fields");
    if (list.keys().isEmpty() || list.keys().size() > MAX_FIELDS) {
      throw settings.fault(
          "fields",
          "must give the kinds of 1 to " + MAX_FIELDS + " columns, such as {surname: name}");
    }

    Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String column : list.keys()) {
      if (column.equalsIgnoreCase(id)) {
        throw list.fault(
            column, "is the id, which says nothing about who a record is; take it out");
      }
      if (!columns.add(column)) {
        throw list.fault(column, "is the same column as another field");
      }
    }
    double minProbability = settings.number("min_probability", 0.5, 0, 1);
    if (minProbability < Agglomeration.LEAST_KEPT || minProbability == 1) {
      throw settings.fault(
          "min_probability", "must be at least " + Agglomeration.LEAST_KEPT + ", and below 1");
    }
    Map<String, FieldKind> kinds = Maps.uniqueIndex(List.of(FieldKind.values()), FieldKind::label);
    return new Matching(
        name,
        table,
        id,
        RowFilter.read(settings, table),
        person,
        Maps.toMap(
            list.keys(), column -> requireNonNull(kinds.get(list.choice(column, kinds.keySet())))),
        context.besideConfig(settings, "model"),
        minProbability,
        settings.flag("show_keys"));
  }

  /** A field's value as people may see it. */
  public String label(String value) {
    return value.isEmpty() || shown ? value : Masking.mask(value);
  }

  /** All that it reads of its table. */
  public Iterable<String> columns() {
    return Iterables.concat(List.of(id), fields.keySet(), where.columns());
  }
}
