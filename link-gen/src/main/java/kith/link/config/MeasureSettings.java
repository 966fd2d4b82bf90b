package kith.link.config;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.avro.CommunityProfile;
import kith.core.avro.RingProfile;
import kith.core.config.Section;
import kith.core.measure.Measure;
import kith.link.model.LinkSection;
import kith.table.config.Table;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A config's {@code measures}, and the columns of those that are no ratio. */
public record MeasureSettings(ImmutableList<Measure> all, ImmutableList<MeasureColumn> columns)
    implements Serializable {
  public static final MeasureSettings NONE =
      new MeasureSettings(ImmutableList.of(), ImmutableList.of());

  private static final int MAX_MEASURES = 100;

  /** The other columns of communities.csv and rings.csv. */
  public static final ImmutableSet<String> TAKEN =
      Stream.concat(
              Stream.of("new"),
              Stream.of(CommunityProfile.getClassSchema(), RingProfile.getClassSchema())
                  .flatMap(row -> row.getFields().stream())
                  .map(Schema.Field::name))
          .collect(toImmutableSet());

  static MeasureSettings read(
      Section root, LinkSection.Context context, @Nullable Customers customers) {
    Section list = root.optionalMapping("measures");
    List<String> names = list == null ? List.of() : List.copyOf(list.keys());
    if (names.size() > MAX_MEASURES) {
      throw root.fault("measures", "is over the limit of " + MAX_MEASURES);
    }
    Map<String, Measure.Kind> kinds =
        Maps.uniqueIndex(List.of(Measure.Kind.values()), Measure.Kind::label);
    List<Measure> all = new ArrayList<>();
    List<MeasureColumn> columns = new ArrayList<>();
    for (String name : names) {
      Section own = requireNonNull(list).section(name);
      own.allow(
          ImmutableList.<String>builder()
              .addAll(kinds.keySet())
              .add("table", "customer", "where", "via")
              .build());
      List<String> given = List.copyOf(Sets.intersection(own.keys(), kinds.keySet()));
      if (given.size() != 1 || TAKEN.contains(name)) {
        throw list.fault(
            name,
            TAKEN.contains(name)
                ? "is the name of a column that Kith writes; choose another"
                : "needs exactly one of " + String.join(", ", kinds.keySet()));
      }
      Measure.Kind kind = requireNonNull(kinds.get(given.get(0)));
      if (kind != Measure.Kind.RATIO) {
        columns.add(column(all.size(), own, kind, context, customers));
      }
      all.add(new Measure(name, kind, kind == Measure.Kind.RATIO ? ratio(own, list) : List.of()));
    }
    return new MeasureSettings(ImmutableList.copyOf(all), ImmutableList.copyOf(columns));
  }

  private static List<Integer> ratio(Section own, Section list) {
    own.allow("ratio");
    List<String> parts = own.oneOrMore("ratio");
    if (parts.size() != 2
        || !parts.stream().allMatch(part -> list.has(part) && !list.section(part).has("ratio"))) {
      throw own.fault(
          "ratio", "must name two other measures that are no ratios, such as [claims, premium]");
    }
    return parts.stream().map(List.copyOf(list.keys())::indexOf).toList();
  }

  private static MeasureColumn column(
      int number,
      Section own,
      Measure.Kind kind,
      LinkSection.Context context,
      @Nullable Customers customers) {
    Table table = customers == null || own.has("table") ? context.tableOf(own) : customers.table();
    String column = own.text(kind.label());
    boolean counted = kind == Measure.Kind.COUNT;
    return new MeasureColumn(
        number,
        ValueRows.read(own, context, table, context.customerColumn(own)),
        counted && List.of("*", "true").contains(column) ? null : column,
        counted);
  }
}
