package kith.link.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import kith.core.config.Section;
import kith.link.match.compare.FieldKind;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/**
 * Which rows are to be matched, and by which fields.
 *
 * @param name that of its link, or {@link #OF_CUSTOMERS}
 * @param id the column that names a row's customer record
 * @param person a column of person codes; rows with two different ones never match
 * @param model a qualified path to the model of an earlier run; null to learn one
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
    boolean shown)
    implements Serializable {
  public static final String OF_CUSTOMERS = "customers.match";
  public static final ImmutableList<String> SETTINGS =
      ImmutableList.of("fields", "model", "show_keys");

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
    if (list.has(id)) {
      throw list.fault(id, "is the id, which says nothing about who a record is; take it out");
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
        settings.flag("show_keys"));
  }

  /** All that it reads of its table. */
  public Iterable<String> columns() {
    return Iterables.concat(List.of(id), fields.keySet(), where.columns());
  }
}
