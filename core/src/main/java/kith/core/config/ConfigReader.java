package kith.core.config;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a config and checks all that can be checked without opening a table. */
public final class ConfigReader {
  /** A link's number takes one byte in the shuffle. */
  public static final int MAX_LINKS = 255;

  private static final int MAX_ATTRIBUTES = 250;

  private final Path folder;
  private final Path tableFolder;
  private final Selection selection;
  private final Map<String, Table> tables = new LinkedHashMap<>();
  private @Nullable Customers customers;

  private ConfigReader(Path folder, Path tableFolder, Selection selection) {
    this.tableFolder = tableFolder;
    this.folder = folder;
    this.selection = selection;
  }

  /** Relative table paths start in {@code tableFolder} or, if that is null, beside the config. */
  public static Config read(
      Configuration hadoop, Path file, @Nullable Path tableFolder, Selection selection)
      throws IOException {
    FileSystem fs = file.getFileSystem(hadoop);
    Path qualified = fs.makeQualified(file);
    Section root = Yaml.read(fs, qualified);
    Path tables =
        tableFolder == null
            ? qualified.getParent()
            : tableFolder.getFileSystem(hadoop).makeQualified(tableFolder);
    return new ConfigReader(qualified.getParent(), tables, selection).config(root);
  }

  private Config config(Section root) {
    root.allow("tables", "customers", "towns", "links", "attributes");
    Section tableList = root.section("tables");
    for (String name : tableList.keys()) {
      tables.put(name, table(tableList, name));
    }
    if (root.has("customers")) {
      customers =
          customers(
              root.section("customers"), root.has("towns") ? towns(root.section("towns")) : null);
    }
    if (selection.hasPeriod() && (customers == null || customers.registered() == null)) {
      throw new InputException(
          "--from and --to need a date column: set customers.registered in the config");
    }
    Section linkList = root.section("links");
    if (linkList.keys().isEmpty() || linkList.keys().size() > MAX_LINKS) {
      throw root.fault("links", "must hold from 1 to " + MAX_LINKS + " links");
    }
    requireLinks("--links", selection.links(), linkList.keys());
    requireLinks("--probability", selection.probabilities().keySet(), linkList.keys());
    ImmutableList<Link> links =
        linkList.keys().stream()
            .map(
                name ->
                    new LinkReader(this, name, linkList.section(name))
                        .read(selection.probabilities().get(name)))
            .filter(link -> selection.uses(link.name()))
            .collect(toImmutableList());
    return new Config(
        customers,
        links,
        root.has("attributes") ? attributes(root) : ImmutableList.of(),
        selection);
  }

  private static void requireLinks(String option, Set<String> named, Set<String> known) {
    for (String name : named) {
      if (!known.contains(name)) {
        throw new InputException(
            option + ": unknown link '" + name + "'" + Suggestions.among(name, known));
      }
    }
  }

  private Table table(Section tableList, String name) {
    if (!tableList.isSection(name)) {
      return new Table(
          name,
          path(tableFolder, tableList, name),
          null,
          UTF_8.name(),
          ImmutableList.of(),
          null,
          0);
    }
    Section table = tableList.section(name);
    table.allow("path", "delimiter", "encoding", "columns", "date_order", "allow_bad_rows");
    Table.DateOrder order =
        table.has("date_order")
            ? Table.DateOrder.valueOf(
                Ascii.toUpperCase(table.choice("date_order", List.of("dmy", "mdy"))))
            : null;
    return new Table(
        name,
        path(tableFolder, table, "path"),
        delimiter(table),
        encoding(table),
        table.texts("columns"),
        order,
        (int) table.number("allow_bad_rows", 0, 0, 100_000));
  }

  private static @Nullable Character delimiter(Section table) {
    if (!table.has("delimiter")) {
      return null;
    }
    String delimiter = table.text("delimiter").replace("\\t", "\t");
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw table.fault("delimiter", "must be one character, other than a quote or a line break");
    }
    return delimiter.charAt(0);
  }

  private static String encoding(Section table) {
    try {
      return Charset.forName(table.text("encoding", UTF_8.name())).name();
    } catch (IllegalArgumentException e) {
      throw table.fault(
          "encoding", "is not an encoding that Java knows, such as windows-1252 or UTF-16");
    }
  }

  private Customers customers(Section section, Customers.@Nullable Towns towns) {
    section.allow("table", "id", "person", "registered", "location", "flag", "min_match");
    Customers.Location location = null;
    if (section.has("location")) {
      Section place = section.section("location");
      place.allow("latitude", "longitude", "town", "max_at_point");
      location =
          new Customers.Location(
              place.text("latitude"),
              place.text("longitude"),
              towns == null ? place.optionalText("town") : place.text("town"),
              towns,
              (int) place.number("max_at_point", 200, 2, Integer.MAX_VALUE));
    }
    return new Customers(
        tableOf(section),
        section.text("id"),
        section.optionalText("person"),
        section.optionalText("registered"),
        location,
        section.optionalText("flag"),
        section.number("min_match", 0.05, 0, 1));
  }

  private Customers.Towns towns(Section section) {
    section.allow("table", "id", "population", "area");
    return new Customers.Towns(
        tableOf(section), section.text("id"), section.text("population"), section.text("area"));
  }

  boolean hasLocation() {
    return customers != null && customers.location() != null;
  }

  private ImmutableList<Attribute> attributes(Section root) {
    Section list = root.section("attributes");
    if (list.keys().size() > MAX_ATTRIBUTES) {
      throw root.fault(
          "attributes",
          "is over the limit of "
              + MAX_ATTRIBUTES
              + "; give many as one table of (customer, value) rows");
    }
    return list.keys().stream()
        .map(name -> attribute(name, list.section(name)))
        .collect(toImmutableList());
  }

  private Attribute attribute(String name, Section section) {
    boolean isSet = section.has("table");
    section.allow(
        isSet
            ? List.of("table", "customer", "value", "bin_width", "bins")
            : List.of("column", "bin_width", "bins", "table"));
    List<Double> edges =
        section.texts("bins").stream()
            .map(text -> Objects.requireNonNullElse(Doubles.tryParse(text), Double.NaN))
            .toList();
    if (!edges.stream().allMatch(Double::isFinite)) {
      throw section.fault(
          "bins", "must list the numbers at which bins start, such as [25, 40, 65]");
    }
    double width = section.number("bin_width", 0, 0, Long.MAX_VALUE);
    if (isSet) {
      return new Attribute(
          name,
          tableOf(section),
          customerColumn(section),
          section.text("value"),
          true,
          width,
          ImmutableList.sortedCopyOf(edges));
    }
    if (customers == null) {
      throw section.fault(
          "column", "is a column of the customer table, and the config has no 'customers'");
    }
    return new Attribute(
        name,
        customers.table(),
        customers.id(),
        section.text("column"),
        false,
        width,
        ImmutableList.sortedCopyOf(edges));
  }

  String besideConfig(Section section, String key) {
    return path(folder, section, key);
  }

  String customerColumn(Section section) {
    return customers == null ? section.text("customer") : section.text("customer", customers.id());
  }

  Table tableOf(Section section) {
    return requireNonNull(tables.get(section.choice("table", tables.keySet())));
  }

  private static String path(Path base, Section section, String key) {
    try {
      return new Path(base, Locations.parse(section.text(key))).toString();
    } catch (IllegalArgumentException e) {
      throw section.fault(key, "is not a path: " + e.getMessage());
    }
  }
}
