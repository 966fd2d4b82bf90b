package kith.tools.draft;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kith.link.match.compare.FieldKind;
import kith.link.rows.FlagMapper;
import org.jspecify.annotations.Nullable;

/** Drafts the {@code customers} section: who is one person, and who is a known case. */
final class CustomerDraft {
  /** Namesakes with one birth date are rarer than this part of the records. */
  private static final double REPEATED = 0.002;

  private static final ImmutableMap<ColumnKind, FieldKind> MATCHED =
      ImmutableMap.of(
          ColumnKind.FIRST_NAME, FieldKind.NAME,
          ColumnKind.LAST_NAME, FieldKind.NAME,
          ColumnKind.FULL_NAME, FieldKind.NAME,
          ColumnKind.DATE, FieldKind.DATE,
          ColumnKind.ADDRESS, FieldKind.ADDRESS,
          ColumnKind.POSTCODE, FieldKind.CODE,
          ColumnKind.PHONE, FieldKind.PHONE,
          ColumnKind.EMAIL, FieldKind.EMAIL);

  private final Relations relations;
  private final Set<SampledTable.Field> used = new HashSet<>();
  private final List<String> lines = new ArrayList<>();
  private final List<SampledTable.Field> matched = new ArrayList<>();
  private SharingJob.@Nullable Candidate namesakes;
  private @Nullable SampledTable cases;
  private boolean located;

  CustomerDraft(Relations relations) {
    this.relations = relations;
    SampledTable table = relations.customers;
    if (table == null) {
      return;
    }
    SampledTable.Field id = requireNonNull(relations.id);
    lines.addAll(List.of("customers:", "  table: " + table.name, "  id: " + id.name));
    table
        .first(field ->
            field != id
                && field.name.is(Hint.PERSON_CODE)
                && 2 * field.distinct.size() > field.values.size())
        .ifPresentOrElse(this::addPerson, () -> proposeMatch(id));
    table
        .first(field -> field.kind == ColumnKind.DATE && field.name.is(Hint.REGISTERED))
        .ifPresent(field -> add(field, "registered: " + field.name, "For --from and --to."));
    Optional<SampledTable.Field> latitude = table.first(ColumnKind.LATITUDE);
    Optional<SampledTable.Field> longitude = table.first(ColumnKind.LONGITUDE);
    located = latitude.isPresent() && longitude.isPresent();
    if (located) {
      used.add(longitude.get());
      add(
          latitude.get(),
          "location: {latitude: "
              + latitude.get().name
              + ", longitude: "
              + longitude.get().name
              + "}",
          "For the links between neighbours.");
    }
    addFlag(table);
  }

  private void add(SampledTable.Field field, String setting, String reason) {
    used.add(field);
    lines.addAll(List.of("  # " + reason, "  " + setting));
  }

  private void addPerson(SampledTable.Field code) {
    add(code, "person: " + code.name, "Records with one code are one customer.");
    add(
        code,
        "keep_uncoded: true",
        "Keeps the records without one, and names each customer by a record's id and not by the code.");
  }

  private void proposeMatch(SampledTable.Field id) {
    SampledTable table = id.owner();
    for (ColumnKind kind : MATCHED.keySet()) {
      table.fields.stream()
          .filter(field -> field != id && field.kind == kind)
          .filter(field -> kind != ColumnKind.DATE || field.name.is(Hint.BIRTH))
          .filter(field -> kind != ColumnKind.FULL_NAME || matched.size() < 2)
          .min(Comparator.comparingInt(field -> field.name.text().length()))
          .ifPresent(matched::add);
    }
    int names =
        (int) matched.stream().filter(field -> MATCHED.get(field.kind) == FieldKind.NAME).count();
    // Namesakes in one family share an address and a phone, so those cannot show a repeated person.
    matched.stream()
        .filter(
            field -> names > 0 && (field.kind == ColumnKind.DATE || field.kind == ColumnKind.EMAIL))
        .findFirst()
        .ifPresent(detail ->
            namesakes =
                new SharingJob.Candidate(
                    new Relations.Route(id, null, id),
                    Stream.concat(matched.stream().limit(names), Stream.of(detail)).toList()));
  }

  private void addFlag(SampledTable own) {
    for (SampledTable table : Iterables.concat(List.of(own), relations.tables)) {
      Optional<Relations.Route> route = relations.routeOf(table);
      if (route.isEmpty()) {
        continue;
      }
      String source = relations.source(route.get(), "");
      Optional<SampledTable.Field> column = table.first(CustomerDraft::isFlag);
      Optional<SampledTable.Field> verdict = table.first(field -> verdictOf(field).isPresent());
      if (column.isPresent()) {
        ColumnName name = column.get().name;
        add(
            column.get(),
            "flag: " + (table == own ? name : "{" + source + ", column: " + name + "}"),
            "Known cases: it says yes or no, and seldom yes.");
      } else if (verdict.isPresent()) {
        add(
            verdict.get(),
            "flag: {"
                + relations.source(
                    route.get(),
                    verdict.get().name
                        + ": "
                        + ColumnName.quoted(verdictOf(verdict.get()).orElseThrow()))
                + "}",
            "Known cases: the rows with this verdict.");
      } else if (table != own && table.name.is(Hint.CASES)) {
        add(
            route.get().holder(),
            "flag: {" + source + "}",
            "Known cases: by the table's name, every row is one.");
      } else {
        continue;
      }
      cases = table != own && table.name.is(Hint.CASES) ? table : null;
      return;
    }
    lines.add("  # If a column says yes for known cases of fraud, name it: flag: COLUMN");
  }

  private static boolean isFlag(SampledTable.Field field) {
    return field.kind == ColumnKind.YES_NO
        && field.name.is(Hint.FRAUD)
        && (field.hasGaps()
            || field.owner().name.is(Hint.CASES)
            || 2 * field.values.stream().filter(FlagMapper::isYes).count() < field.values.size());
  }

  private static Optional<String> verdictOf(SampledTable.Field field) {
    return (field.kind != ColumnKind.WORDS && field.kind != ColumnKind.DESCRIPTION)
            || field.distinct.size() > 10
        ? Optional.empty()
        : field.distinct.stream()
            .filter(value -> value.matches("(?i)(confirmed[ _])?fraud(ulent)?"))
            .findFirst();
  }

  boolean uses(SampledTable.Field field) {
    return used.contains(field);
  }

  boolean isTableOfCases(SampledTable table) {
    return table == cases;
  }

  boolean isLocated() {
    return located;
  }

  /** The names with one more detail, whose sharing shows whether persons have several records. */
  Optional<SharingJob.Candidate> candidate() {
    return Optional.ofNullable(namesakes);
  }

  ImmutableList<String> lines(Map<SharingJob.Candidate, Sharing> sharing) {
    if (namesakes == null) {
      return ImmutableList.copyOf(lines);
    }
    double repeated = requireNonNull(sharing.get(namesakes)).sharedPart();
    String alike =
        String.format(
            Locale.ROOT,
            "%.1f%% of the records share their %s with another",
            100 * repeated,
            namesakes.parts().stream().map(field -> field.name.toString()).collect(joining(", ")));
    String match =
        matched.stream()
            .map(field -> field.name + ": " + requireNonNull(MATCHED.get(field.kind)).label())
            .collect(joining(", ", "match: {fields: {", "}}"));
    return ImmutableList.<String>builder()
        .addAll(lines)
        .add(
            repeated >= REPEATED
                ? "  # " + alike + ", so a person may have several."
                : "  # Off: only " + alike + ".")
        .add((repeated >= REPEATED ? "  " : "  # ") + match)
        .build();
  }
}
