package kith.tools.anonymize;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import kith.core.measure.Measure;
import kith.core.storage.CsvOutput;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.link.RecordStages;
import kith.link.config.Attribute;
import kith.link.config.Config;
import kith.link.config.Customers;
import kith.link.config.Flag;
import kith.link.config.MeasureColumn;
import kith.link.config.MeasureSettings;
import kith.link.config.ValueRows;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.link.model.Matching;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.link.nearby.TownTable;
import kith.link.rows.AmountMapper;
import kith.link.rows.FlagMapper;
import kith.link.rows.KeyReader;
import kith.link.rows.TableUses;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Secret;
import kith.mapreduce.task.Source;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.value.DateStyle;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Writes tables and a config that give the same network without the personal data. */
public final class Anonymizer {
  public static final String CONFIG_FILE = "kith.yaml";

  private final Configuration conf;
  private final Config config;
  private final byte[] secret;
  private final Secret tasksSecret;
  private final Tables tables;
  private final RecordStages records;

  /** The copy's table for each link that matches, by the link's number. */
  private final Map<Integer, Integer> matchTables = new HashMap<>();

  private final List<Rewrite> rewrites = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final ListMultimap<Table, RowMapper> mappers = LinkedListMultimap.create();
  private final ObjectNode output = JsonFiles.MAPPER.createObjectNode();

  /** Checks the tables, without starting a job. */
  public Anonymizer(Configuration conf, Config config, byte[] secret) throws IOException {
    this.conf = conf;
    this.config = config;
    this.secret = secret.clone();
    this.tasksSecret = Secret.of(secret);
    TableUses uses = new TableUses(config);
    uses.listFiles(conf);
    tables = new Tables(conf, uses.columns());
    records = new RecordStages(config, tables, uses.assignment(tables));
    output.putObject("tables");
    if (config.customers() != null) {
      planCustomers(config.customers());
    }
    for (int number = 0; number < config.links().size(); number++) {
      planLink(number, config.links().get(number));
    }
    planAttributes();
    planMeasures(config.measures());
    if (config.rings()) {
      output.putObject("rings");
    }
  }

  private void planMeasures(MeasureSettings measures) throws IOException {
    for (Measure measure : measures.all()) {
      ObjectNode section = output.withObjectProperty("measures").putObject(measure.name());
      measure
          .of()
          .forEach(part -> section.withArrayProperty("ratio").add(measures.all().get(part).name()));
    }
    for (MeasureColumn column : measures.columns()) {
      Measure measure = measures.all().get(column.number());
      ObjectNode section = output.withObjectProperty("measures").withObjectProperty(measure.name());
      AmountMapper amounts = new AmountMapper(column, column.rows().where().prepare(tables));
      planValues(
          section,
          "measure-" + (column.number() + 1),
          column.rows(),
          domain -> new Rewrite.OfAmounts(amounts, domain));
      section.put("customer", "id").put(measure.kind().label(), "amount");
    }
  }

  /** {@code rewrite} is told what kind of pseudonym the first column takes. */
  private void planValues(
      ObjectNode section,
      String name,
      ValueRows rows,
      java.util.function.Function<String, Rewrite> rewrite)
      throws IOException {
    ValueRows.Owners owners = rows.owners();
    if (owners == null) {
      section.put("table", plan(name, rows.table(), rewrite.apply("id")));
      return;
    }
    planRows(
        section,
        name + "-owners",
        owners.where(),
        new Rewrite.OfJoinRows(name, owners.customer(), owners.column()));
    section
        .putObject("via")
        .put("table", plan(name, rows.table(), rewrite.apply("join " + name)))
        .put("column", "id")
        .put("equals", "join");
  }

  /** Returns the new table's name. */
  private String plan(String name, Table source, Rewrite rewrite) {
    mappers.put(source, new CopyJob.Rewriting(rewrites.size(), rewrite, tasksSecret));
    rewrites.add(rewrite);
    names.add(name);
    output.withObjectProperty("tables").put(name, name);
    return name;
  }

  private void planCustomers(Customers customers) throws IOException {
    Customers.Location location = config.location();
    DateStyle dates =
        customers.registered() == null
            ? null
            : tables.dateStyle(customers.table(), customers.registered());
    ObjectNode section =
        output
            .putObject("customers")
            .put(
                "table",
                plan(
                    "customers",
                    customers.table(),
                    new Rewrite.OfCustomers(customers, location, dates, columnAttributes())))
            .put("id", "id")
            .put("min_match", customers.minMatch());
    if (customers.keepsUncoded()) {
      section.put("person", "person").put("keep_uncoded", true);
    } else if (customers.person() != null) {
      section.put("person", "person").put("show_person", true);
    }
    Flag flag = customers.flag();
    if (flag != null) {
      FlagMapper cases = new FlagMapper(flag, flag.rows().where().prepare(tables));
      planValues(
          section.putObject("flag").put("column", "flag"),
          "cases",
          flag.rows(),
          domain -> new Rewrite.OfFlag(cases, domain));
    }
    if (customers.registered() != null) {
      section.put("registered", "registered");
    }
    if (location != null) {
      section
          .putObject("location")
          .put("latitude", "latitude")
          .put("longitude", "longitude")
          .put("town", "town")
          .put("max_at_point", location.maxAtPoint());
      if (location.towns() != null) {
        output.withObjectProperty("tables").put("towns", "towns.csv");
        output
            .putObject("towns")
            .put("table", "towns")
            .put("id", "town")
            .put("population", "population")
            .put("area", "area");
      }
    }
  }

  private ImmutableList<Attribute> columnAttributes() {
    return config.attributes().stream()
        .filter(attribute -> !attribute.isSet())
        .collect(toImmutableList());
  }

  private void planAttributes() {
    for (Attribute attribute : config.attributes()) {
      ObjectNode section = output.withObjectProperty("attributes").putObject(attribute.name());
      if (attribute.isSet()) {
        String table = "attribute-" + (config.attributes().indexOf(attribute) + 1);
        section
            .put("table", plan(table, attribute.table(), new Rewrite.OfValues(attribute)))
            .put("customer", "id")
            .put("value", "value");
      } else {
        section.put(
            "column", Rewrite.OfCustomers.attributeColumn(columnAttributes().indexOf(attribute)));
      }
    }
  }

  private void planLink(int number, Link link) throws IOException {
    String table = "link-" + (number + 1) + "-" + link.name().replaceAll("\\W", "_");
    ObjectNode section =
        output
            .withObjectProperty("links")
            .putObject(link.name())
            .put("probability", link.probability());
    KeyColumn keys = link.keys();
    if (keys != null) {
      Rewrite ofKeys = new Rewrite.OfKeys(link, KeyReader.Spec.of(number, link, tables));
      planRows(
          section,
          table,
          keys.where(),
          keys.via() == null
              ? ofKeys
              : new Rewrite.OfJoinRows(link.name(), keys.customer(), keys.via().ownColumn()));
      section.put("customer", "id").put("key", "key");
      if (keys.via() != null) {
        planRows(
            section.putObject("via").put("column", "join"),
            table + "-keys",
            keys.via().where(),
            ofKeys);
      }
    }
    PairColumns pairs = link.pairs();
    if (pairs != null) {
      planRows(section, table, pairs.where(), new Rewrite.OfPairs(pairs));
    }
    Matching matching = link.matching();
    if (matching != null) {
      matchTables.put(number, rewrites.size());
      section
          .put("table", plan(table, matching.table(), new Rewrite.OfMatchRows(matching)))
          .put("customer", "id")
          .put("key", "key");
    }
    link.describeCopy(section);
  }

  private void planRows(ObjectNode section, String name, RowFilter where, Rewrite rewrite)
      throws IOException {
    if (where.columns().isEmpty()) {
      section.put("table", plan(name, where.table(), rewrite));
    } else {
      section.put(
          "table", plan(name, where.table(), new Rewrite.Filtered(rewrite, where.prepare(tables))));
      section.putObject("where").put(Rewrite.Filtered.COLUMN, "yes");
    }
  }

  /**
   * Writes the copy into {@code folder}, its config last. Returns the malformed rows that it left
   * out.
   */
  public int run(Jobs jobs, Path folder) throws IOException {
    return tables.whileUnchanged(() -> copy(jobs, folder));
  }

  private int copy(Jobs jobs, Path folder) throws IOException {
    tables.split(jobs);
    Layout layout = jobs.layoutFor(2 * tables.bytes());
    List<Source> sources = tables.sources(mappers);
    RecordStages.Outcome resolved = records.run(jobs, Layout.ONE_BUCKET);
    resolved
        .byPerson()
        .spools()
        .forEach(spool -> sources.add(new Matches.OfCustomers(spool, tasksSecret)));
    resolved
        .byId()
        .spools()
        .forEach(spool ->
            sources.add(new Matches.OfLinks(spool, ImmutableMap.copyOf(matchTables), tasksSecret)));
    JobOutput job =
        jobs.shuffle(
            "anonymising",
            sources,
            layout,
            new CopyJob(ImmutableList.copyOf(rewrites)),
            tasksSecret);
    KeyReader.requireMostUnrounded(job.counts(), config.links());
    tables.rejects().addFrom(conf, job);

    for (int table = 0; table < names.size(); table++) {
      for (FileStatus part : job.files(conf, "table" + table)) {
        Path target =
            new Path(
                folder,
                names.get(table)
                    + "/part"
                    + part.getPath().getName().substring(("table" + table).length()));
        Locations.transfer(conf, part.getPath(), target);
      }
    }
    Customers.Location location = config.location();
    if (location != null && location.towns() != null) {
      writeTowns(TownTable.read(tables, location.towns()), new Path(folder, "towns.csv"));
    }
    JsonFiles.write(conf, new Path(folder, CONFIG_FILE), output); // JSON is YAML.
    return tables.rejects().inOrder().size();
  }

  private void writeTowns(TownTable towns, Path file) throws IOException {
    Pseudonyms pseudonyms = new Pseudonyms(secret);
    try (CsvOutput csv = new CsvOutput(file.getFileSystem(conf).create(file))) {
      csv.row("town", "population", "area");
      SortedMap<String, Integer> hidden = new TreeMap<>();
      towns.numbers().forEach((id, number) -> hidden.put(pseudonyms.of("town", id), number));
      for (Map.Entry<String, Integer> town : hidden.entrySet()) {
        csv.text(town.getKey())
            .number(towns.population(town.getValue()))
            .text(String.valueOf(towns.area(town.getValue())))
            .endRow();
      }
    }
  }
}
