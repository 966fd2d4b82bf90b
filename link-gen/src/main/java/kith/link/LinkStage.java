package kith.link;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.link.attributes.AttributesJob;
import kith.link.clean.Cleaning;
import kith.link.config.Config;
import kith.link.config.Customers;
import kith.link.counts.LinkReport;
import kith.link.edges.EdgesJob;
import kith.link.groups.GroupsJob;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.HoldersJob;
import kith.link.keys.KeySearch;
import kith.link.keys.KeySizes;
import kith.link.keys.KeysJob;
import kith.link.keys.MediumKeys;
import kith.link.match.ModelFile;
import kith.link.match.RecordMatcher;
import kith.link.nearby.NearbyJob;
import kith.link.nearby.TownTable;
import kith.link.persons.PersonsJob;
import kith.link.rows.TableUses;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.table.Tables;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The link stage: from tables to the compact network. Jobs that a config does not need are skipped.
 */
public final class LinkStage {

  public static final String REJECTS_FILE = "rejects.csv";

  private final Configuration conf;
  private final Config config;
  private final TableUses uses;
  private final Tables tables;
  private final TownTable towns;
  private final TableUses.Mappers mappers;
  private final List<FileStatus> listFiles;
  private final RecordStages records;

  /** Checks every file and column that the config uses, without starting a job. */
  public LinkStage(Configuration conf, Config config) throws IOException {
    this.conf = conf;
    this.config = config;
    uses = new TableUses(config);
    tables = new Tables(conf, uses.columns());
    Customers.Location location = config.location();
    towns = TownTable.read(tables, location == null ? null : location.towns());
    mappers = uses.mappers(tables, towns);
    listFiles = uses.listFiles(conf);
    records = new RecordStages(config, tables, mappers);
  }

  /**
   * A text that changes whenever the network would: the settings, and each file's size and time.
   */
  public String describeInputs() {
    return config.forLinking()
        + " "
        + KeySizes.of(conf)
        + Stream.concat(tables.files().stream(), listFiles.stream()).map(Tables::version).toList();
  }

  /** The zones in which the tables' instants take their days; usually one. */
  public String timeZones() {
    return uses.columns().keySet().stream()
        .map(table -> table.timeZone().getId())
        .distinct()
        .collect(joining(", "));
  }

  /** Writes the network into {@code folder}. */
  public LinkReport run(Jobs jobs, Path folder) throws IOException {
    LinkReport report = tables.whileUnchanged(() -> run(jobs, folder, true));
    for (FileStatus list : listFiles) {
      if (!Tables.version(list)
          .equals(
              Tables.version(list.getPath().getFileSystem(conf).getFileStatus(list.getPath())))) {
        throw Tables.changed(Locations.show(list.getPath()));
      }
    }
    return report;
  }

  /** The same, but a link that matches no customer is reported in place of being refused. */
  public LinkReport inspect(Jobs jobs, Path folder) throws IOException {
    return tables.whileUnchanged(() -> run(jobs, folder, false));
  }

  /** By link, how many of its keys each cleaning would join to another. */
  public ImmutableTable<String, Cleaning, Long> tryCleanings(Jobs jobs) throws IOException {
    return tables.whileUnchanged(() -> CleaningTrial.run(jobs, tables, config.links()));
  }

  private LinkReport run(Jobs jobs, Path folder, boolean strict) throws IOException {
    LinkTotals totals = new LinkTotals(conf, config, tables.rejects());
    tables.split(jobs);
    Layout layout = jobs.layoutFor(tables.expandedBytes(mappers.holders()));

    RecordStages.Outcome resolved = records.run(jobs, layout);
    for (JobOutput reader : resolved.readers()) {
      totals.add(reader);
    }
    keepMatches(resolved.matches(), folder);

    JobOutput persons = null;
    if (config.hasPersons() || !mappers.persons().isEmpty()) {
      persons =
          totals.add(
              jobs.shuffle(
                  "resolving persons",
                  resolved.byPerson().sources(tables),
                  layout,
                  new PersonsJob(config, layout)));
      resolved.byId().addFrom(conf, persons);
    }
    JobOutput holders =
        totals.add(
            jobs.shuffle(
                "joining rows to customers",
                resolved.byId().sources(tables),
                layout,
                new HoldersJob(config, towns.size(), layout)));

    JobOutput numbering = config.hasPersons() ? requireNonNull(persons) : holders;
    numbering.keep(conf, folder, Network.CUSTOMERS, Network.RECORDS);
    holders.keep(conf, folder, Network.LEFT_OUT_RECORDS);
    List<Integer> partSizes = CustomerNumbering.partSizes(numbering, layout.reducers());
    Parts parts = new Parts(partSizes);

    // Listed pairs go from whichever job read them straight to the keys.
    List<Spool> byKey = JobOutput.spools(conf, resolved.readers(), KeysJob.INPUT);
    byKey.addAll(holders.spools(conf, KeysJob.INPUT));
    KeySearch.keepWords(conf, config.links(), folder);
    KeysJob keysJob =
        new KeysJob(
            totals.keyRules(), parts, KeySizes.of(conf), layout, KeySearch.newSecret(conf, folder));
    JobOutput keys =
        totals.add(jobs.shuffle("matching keys", byKey, layout, keysJob, keysJob.secret()));
    if (strict) {
      totals.requireMatches();
    }
    keys.keep(conf, folder, Network.DROPPED_KEYS, KeysJob.INDEX);
    if (config.describesCustomers()) {
      totals
          .add(
              jobs.shuffle(
                  "storing attributes",
                  holders.spools(conf, AttributesJob.INPUT),
                  layout,
                  new AttributesJob(parts, layout)))
          .keep(conf, folder, Network.ATTRIBUTES, Network.AMOUNTS, Network.FLAGS);
    }
    writeEdges(jobs, holders, keysJob, keys, totals)
        .keep(
            conf,
            folder,
            Network.BIG_KEYS,
            Network.GROUPS,
            Network.GROUP_MEMBERS,
            Network.EDGES,
            Network.DROPPED_KEYS);
    totals.writeRejects(new Path(folder, REJECTS_FILE));
    return totals.report(
        partSizes,
        uses.columns().keySet(),
        new LinkedHashMap<>(
            Maps.transformValues(resolved.matches(), RecordMatcher.Outcome::report)));
  }

  private void keepMatches(Map<String, RecordMatcher.Outcome> matches, Path folder)
      throws IOException {
    for (RecordMatcher.Outcome outcome : matches.values()) {
      for (JobOutput round : outcome.rounds()) {
        round.keep(conf, folder, Network.MATCHES);
      }
    }
    if (!matches.isEmpty()) {
      JsonFiles.write(
          conf,
          new Path(folder, ModelFile.NAME),
          new ModelFile(Maps.transformValues(matches, RecordMatcher.Outcome::model)));
    }
  }

  private JobOutput writeEdges(
      Jobs jobs, JobOutput holders, KeysJob keysJob, JobOutput keys, LinkTotals totals)
      throws IOException {
    Parts parts = keysJob.parts();
    Layout layout = keysJob.next();
    MediumKeys.Outcome medium = MediumKeys.of(conf, keysJob, keys);
    List<Source> byCustomer = new ArrayList<>(keys.spools(conf, EdgesJob.INPUT));
    byCustomer.addAll(medium.sources());
    Customers.Location location = config.location();
    if (location != null) {
      for (JobOutput pass :
          NearbyJob.run(
              jobs, holders, config.links(), parts, towns, location.maxAtPoint(), layout)) {
        byCustomer.addAll(totals.add(pass).spools(conf, EdgesJob.INPUT));
      }
    }

    JobOutput groups = null;
    if (medium.hasBigKeys()) {
      groups =
          jobs.shuffle(
              "forming groups", byCustomer, layout, new GroupsJob(parts, medium.bigKeys(), layout));
      byCustomer = new ArrayList<>(groups.spools(conf, EdgesJob.INPUT));
    }
    return totals.add(
        new EdgesJob(keysJob.rules(), parts, layout).run(jobs, byCustomer, keys, groups));
  }
}
