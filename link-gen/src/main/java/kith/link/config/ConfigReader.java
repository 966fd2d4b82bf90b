package kith.link.config;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kith.core.InputException;
import kith.core.config.Section;
import kith.core.config.Suggestions;
import kith.core.config.Yaml;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.Matching;
import kith.link.type.LinkTypes;
import kith.table.config.Table;
import kith.table.config.TableReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a config and checks all that can be checked without opening a table. */
public final class ConfigReader implements LinkSection.Context {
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
    root.allow(
        "tables", "customers", "towns", "links", "attributes", "measures", "rings", "cleared");
    Section tableList = root.section("tables");
    for (String name : tableList.keys()) {
      tables.put(name, TableReader.read(tableList, name, tableFolder));
    }
    Section customerTable = root.optionalSection("customers");
    if (customerTable != null) {
      Section towns = root.optionalSection("towns");
      customers = customers(customerTable, towns == null ? null : towns(towns));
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
            .map(name ->
                LinkTypes.read(
                    name, linkList.section(name), this, selection.probabilities().get(name)))
            .filter(link -> selection.uses(link.name()))
            .collect(toImmutableList());
    ImmutableList<Attribute> attributes =
        root.has("attributes") ? attributes(root) : ImmutableList.of();
    Section rings = root.optionalSection("rings");
    if (rings != null) {
      rings.allow();
    }
    boolean searches = rings != null || (customers != null && customers.flag() != null);
    String cleared = besideConfig(root, "cleared");
    if (cleared != null && !searches) {
      throw root.fault("cleared", "has nothing to clear: add 'rings: {}' or customers.flag");
    }
    return new Config(
        customers,
        links,
        attributes,
        MeasureSettings.read(root, this, customers),
        searches,
        cleared,
        selection,
        root.settings());
  }

  private static void requireLinks(String option, Set<String> named, Set<String> known) {
    for (String name : named) {
      if (!known.contains(name)) {
        throw new InputException(
            option + ": unknown link '" + name + "'" + Suggestions.among(name, known));
      }
    }
  }

  private Customers customers(Section section, Customers.@Nullable Towns towns) {
    section.allow(
        "table",
        "id",
        "person",
        "match",
        "keep_uncoded",
        "registered",
        "location",
        "flag",
        "min_match",
        "show_person");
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
    Table table = tableOf(section);
    String id = section.text("id");
    String person = section.optionalText("person");
    Section match = section.optionalSection("match");
    if (match != null) {
      match.allow(Matching.SETTINGS);
    }
    boolean keepsUncoded = section.flag("keep_uncoded");
    if (section.has("keep_uncoded") && (person == null || (match != null && !keepsUncoded))) {
      throw section.fault(
          "keep_uncoded",
          person == null ? "needs customers.person" : "cannot be false where records are matched");
    }
    return new Customers(
        table,
        id,
        person,
        match == null ? null : Matching.read(Matching.OF_CUSTOMERS, match, this, table, id, person),
        keepsUncoded || match != null,
        section.optionalText("registered"),
        location,
        Flag.read(section, this, table, id),
        section.number("min_match", 0.05, 0, 1),
        section.flag("show_person"));
  }

  private Customers.Towns towns(Section section) {
    section.allow("table", "id", "population", "area");
    return new Customers.Towns(
        tableOf(section), section.text("id"), section.text("population"), section.text("area"));
  }

  @Override
  public boolean hasLocation() {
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
        section.texts("bins", ImmutableList.of()).stream()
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

  @Override
  public @Nullable String besideConfig(Section section, String key) {
    return section.optionalText(key) == null ? null : section.path(key, folder);
  }

  @Override
  public String customerColumn(Section section) {
    return customers == null ? section.text("customer") : section.text("customer", customers.id());
  }

  @Override
  public Table tableOf(Section section) {
    return requireNonNull(tables.get(section.choice("table", tables.keySet())));
  }
}
