package kith.tools.draft;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.Masking;
import kith.table.Sample;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.value.Numbers;
import kith.tools.edgelist.EdgeColumns;
import org.jspecify.annotations.Nullable;

/** Drafts a commented config from the headers and first rows of some tables. */
public final class ConfigDraft {
  private static final Pattern ID =
      Pattern.compile(
          "(?i)(customer|client|cliente|person|user|member|rec|record|unique)?[_ ]?(id|no|number|code)|customer|client");
  private static final Pattern PERSON =
      Pattern.compile("(?i).*(fiscal|tax_?(id|code)|ssn|national_?id|soc_sec).*");
  private static final Pattern REGISTERED =
      Pattern.compile("(?i).*(regist|created|joined|sign_?up).*");
  private static final Pattern LATITUDE = Pattern.compile("(?i)lat(itude)?");
  private static final Pattern LONGITUDE = Pattern.compile("(?i)lon(g|gitude)?|lng");
  private static final Pattern FLAG = Pattern.compile("(?i).*(fraud|flag).*");
  private static final Pattern PHONE = Pattern.compile("(?i).*(phone|mobile|^tel).*");
  private static final Pattern SURNAME =
      Pattern.compile("(?i)surname|(last|family)[_ ]?name|cognome");
  private static final Pattern BIRTH = Pattern.compile("(?i)dob|.*birth.*(date|day).*|date.*birth");
  private static final Pattern AGENT = Pattern.compile("(?i).*(agent|broker).*");
  private static final Pattern STRONG =
      Pattern.compile("(?i).*(card|plate|iban|account|device|vin|quote|policy).*");

  private final List<Sample> samples;
  private final StringBuilder yaml = new StringBuilder();
  private final Set<String> linkNames = new HashSet<>();
  private final @Nullable Sample customers;
  private final @Nullable String id;
  private boolean located;
  private int links;

  private ConfigDraft(List<Sample> samples) {
    this.samples = samples;
    // The id is the likely column that most tables have, and the customer table the widest that has
    // it once a row.
    id =
        samples.stream()
            .flatMap(sample -> sample.names().stream())
            .filter(ID.asMatchPredicate())
            .max(
                Comparator.comparingLong(
                    name -> samples.stream().filter(sample -> has(sample, name)).count()))
            .orElse(null);
    customers =
        samples.stream()
            .filter(sample -> id != null && has(sample, id) && isUnique(sample, id))
            .filter(
                sample ->
                    sample.names().size() > 2
                        || sample.table().name().matches("(?i).*(customer|client|people|person).*"))
            .max(Comparator.comparingInt(sample -> sample.names().size()))
            .orElse(null);
  }

  /** {@code shown} gives each table's path as the config is to have it. */
  public static String of(List<Sample> samples, java.util.function.Function<Table, String> shown) {
    ConfigDraft draft = new ConfigDraft(samples.stream().map(ConfigDraft::withSafeNames).toList());
    draft.line(
        "# A draft from the tables' headers and first rows. Read it through, then try `kith inspect`.",
        "tables:");
    draft.samples.forEach(
        sample -> draft.describeTable(sample, quoted(shown.apply(sample.table()))));
    if (draft.customers != null) {
      draft.describeCustomers(draft.customers);
    }
    draft.line("links:");
    draft.samples.forEach(draft::describeLinks);
    if (draft.links == 0) {
      draft.line(
          "  # No column looked like a key. Take the # off one above, or write: name: {table: T, customer: C, key: K}");
    }
    return draft.yaml.toString();
  }

  /** A first line that looks like the rows below it is one of them, and must not be copied. */
  private static Sample withSafeNames(Sample sample) {
    List<String> names = sample.names();
    boolean headerless =
        !sample.lines().isEmpty()
            && IntStream.range(0, names.size())
                .anyMatch(
                    i ->
                        Masking.isSensitive(names.get(i))
                            ? sample.values(i).isEmpty()
                                || sample.values(i).stream().anyMatch(Masking::isSensitive)
                                || Numbers.areAll(List.of(names.get(i)))
                            : i == 0
                                && Numbers.areAll(List.of(names.get(0)))
                                && Numbers.areAll(sample.values(0)));
    ImmutableList<String> safe =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    headerless
                        ? "column_" + (i + 1)
                        : Masking.isSensitive(names.get(i)) ? "" : names.get(i))
            .collect(toImmutableList());
    Table table = sample.table();
    return new Sample(
        headerless
            ? table.with(table.text().headerless(null, safe, TextFormat.Flavour.PLAIN))
            : table,
        safe,
        sample.delimiter(),
        sample.rows(),
        sample.lines());
  }

  private void describeTable(Sample sample, String path) {
    List<String> columns = sample.table().text().columns();
    line(
        "  "
            + quoted(sample.table().name())
            + ": "
            + (columns.isEmpty()
                ? path
                : "{path: "
                    + path
                    + ", columns: "
                    + columns
                    + "}  # it has no header: name its columns"));
  }

  private void describeCustomers(Sample table) {
    line(
        "customers:",
        "  table: " + quoted(table.table().name()),
        "  id: " + quoted(requireNonNull(id)) + "  # what other tables refer to");
    find(table, PERSON)
        .ifPresent(
            column ->
                line(
                    "  person: "
                        + quoted(column)
                        + "  # records with one value are one customer; those without are left out"));
    find(table, REGISTERED)
        .ifPresent(column -> line("  registered: " + quoted(column) + "  # for --from and --to"));
    find(table, FLAG)
        .ifPresent(
            column ->
                line("  # flag: " + quoted(column) + "  # if it says yes or no for known cases"));
    located = find(table, LATITUDE).isPresent() && find(table, LONGITUDE).isPresent();
    if (located) {
      line(
          "  location: {latitude: "
              + quoted(find(table, LATITUDE).orElseThrow())
              + ", longitude: "
              + quoted(find(table, LONGITUDE).orElseThrow())
              + "}");
    }
  }

  private void describeLinks(Sample table) {
    String source = "table: " + quoted(table.table().name());
    if (table.equals(customers) && located) {
      link(true, "address", "type: address", "");
    }
    List<String> ends = EdgeColumns.ends(table.names());
    if (!table.equals(customers) && !ends.isEmpty()) {
      link(
          true,
          table.table().name(),
          "type: pairs, "
              + source
              + ", source: "
              + quoted(ends.get(0))
              + ", target: "
              + quoted(ends.get(1))
              + EdgeColumns.weight(table.names())
                  .map(weight -> ", weight: " + quoted(weight))
                  .orElse(""),
          "");
    } else if (id != null && has(table, id)) {
      describeKeys(table, id, source + (customers == null ? ", customer: " + quoted(id) : ""));
    } else if (id != null) {
      describeJoin(table, id);
    }
  }

  /** A table without customers may hold the keys of one that has them. */
  private void describeJoin(Sample table, String idColumn) {
    for (Sample other : samples) {
      Optional<String> join =
          table.names().stream()
              .filter(name -> has(other, name) && has(other, idColumn) && isUnique(table, name))
              .findFirst();
      if (join.isPresent()) {
        describeKeys(
            table,
            join.get(),
            "table: "
                + quoted(other.table().name())
                + (customers == null ? ", customer: " + quoted(idColumn) : "")
                + ", via: {table: "
                + quoted(table.table().name())
                + ", column: "
                + quoted(join.get())
                + "}");
        return;
      }
    }
  }

  private void describeKeys(Sample table, String holder, String source) {
    for (int i = 0; i < table.names().size(); i++) {
      String column = table.names().get(i);
      if (column.isEmpty()
          || column.equalsIgnoreCase(holder)
          || Stream.of(PERSON, REGISTERED, LATITUDE, LONGITUDE, FLAG)
              .anyMatch(used -> used.matcher(column).matches())) {
        continue;
      }
      List<String> values = table.values(i);
      String key = source + ", key: " + quoted(column);
      if (2 * values.stream().filter(value -> value.contains("@")).count() > values.size()) {
        link(true, column, "type: email, " + key, "");
      } else if (PHONE.matcher(column).matches()) {
        link(
            true,
            column,
            "type: phone, " + key + ", region: US",
            "set region to the country of numbers without a prefix");
      } else if (located
          && (SURNAME.matcher(column).matches() || BIRTH.matcher(column).matches())) {
        link(
            true,
            column,
            "type: " + (SURNAME.matcher(column).matches() ? "surname, " : "birth_date, ") + key,
            "");
      } else if (AGENT.matcher(column).matches()) {
        link(true, column, key + ", probability: 0.5", "an agent is a weaker tie than a card");
      } else {
        boolean strong = STRONG.matcher(column).matches();
        link(
            strong,
            column,
            key + (strong ? "" : ", rarity: true"),
            Set.copyOf(values).size() + " distinct among the first " + values.size());
      }
    }
  }

  private void link(boolean active, String name, String settings, String comment) {
    String unique = name;
    for (int again = 2; !linkNames.add(unique); again++) {
      unique = name + again;
    }
    links += active ? 1 : 0;
    line(
        "  "
            + (active ? "" : "# ")
            + quoted(unique)
            + ": {"
            + settings
            + "}"
            + (comment.isEmpty() ? "" : "  # " + comment));
  }

  private static Optional<String> find(Sample table, Pattern pattern) {
    return table.names().stream().filter(pattern.asMatchPredicate()).findFirst();
  }

  private static boolean has(Sample table, String column) {
    return table.names().stream().anyMatch(column::equalsIgnoreCase);
  }

  private static boolean isUnique(Sample table, String column) {
    List<String> values = table.values(Iterables.indexOf(table.names(), column::equalsIgnoreCase));
    return Set.copyOf(values).size() >= 0.95 * values.size();
  }

  /** A JSON string is a YAML string. */
  private static String quoted(String text) {
    return text.matches("[\\w./][\\w./-]*") ? text : TextNode.valueOf(text).toString();
  }

  private void line(String... lines) {
    Arrays.stream(lines).forEach(line -> yaml.append(line).append('\n'));
  }
}
