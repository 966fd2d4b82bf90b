package kith.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.network.Parts;
import kith.core.storage.CsvOutput;
import kith.core.storage.Locations;
import kith.link.attributes.AttributesJob;
import kith.link.attributes.CustomerValue;
import kith.link.config.Attribute;
import kith.link.config.Config;
import kith.link.config.Customers;
import kith.link.counts.KeyStatistics;
import kith.link.counts.LeftOut;
import kith.link.counts.LinkReport;
import kith.link.counts.MatchReport;
import kith.link.counts.RowCounts;
import kith.link.edges.EdgesJob;
import kith.link.edges.KeyRules;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.link.persons.BusiestPersons;
import kith.link.persons.PersonsJob;
import kith.link.rows.KeyReader;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Counts;
import kith.table.Rejects;
import kith.table.TableCounts;
import kith.table.config.Table;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Adds up what the link jobs counted, refuses links that match nothing, and makes the report. */
final class LinkTotals {
  private final Configuration conf;
  private final Config config;
  private final Counts counts = new Counts();
  private final TableCounts tableCounts = new TableCounts();
  private final List<LinkReport.Person> busiestPersons = new ArrayList<>();
  private final Rejects rejects;
  private final KeyStatistics statistics;

  LinkTotals(Configuration conf, Config config, Rejects rejects) {
    this.conf = conf;
    this.rejects = rejects;
    this.config = config;
    this.statistics = new KeyStatistics(config.links().size());
  }

  @CanIgnoreReturnValue
  JobOutput add(JobOutput job) throws IOException {
    counts.addAll(job.counts());
    tableCounts.update(job.counts());
    busiestPersons.addAll(BusiestPersons.of(conf, job));
    rejects.addFrom(conf, job);
    statistics.addFrom(conf, job);
    return job;
  }

  KeyRules keyRules() {
    return new KeyRules(
        config.links(),
        ImmutableLongArray.copyOf(
            IntStream.range(0, config.links().size())
                .mapToLong(link ->
                    counts.get(RowCounts.rowsName(link)) - leftOut(link, LeftOut.FILTERED))));
  }

  /** An empty result would hide the cause, which is nearly always ids written in two ways. */
  void requireMatches() {
    KeyReader.requireMostUnrounded(counts, config.links());
    Customers customers = config.customers();
    double least = customers == null ? 0 : customers.minMatch();
    boolean hasRecords = counts.get(RowCounts.rowsName(RowCounts.CUSTOMERS)) > 0;
    if (hasRecords) {
      requireKnown("customers.flag", CustomerValue.FLAG, least);
      config
          .measures()
          .columns()
          .forEach(measure ->
              requireKnown(
                  "measure '" + config.measures().all().get(measure.number()).name() + "'",
                  CustomerValue.ownerOfMeasure(measure.number()),
                  least));
    }
    for (int number = 0; number < config.links().size(); number++) {
      Link link = config.links().get(number);
      long named = counts.get(RowCounts.namedName(number));
      long known = counts.get(RowCounts.knownName(number));
      if (known < least * named && hasRecords) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "link '%s': only %,d of the %,d customer ids in its rows are in table '%s'; were leading zeros dropped, or is it the wrong column? If this is right, lower customers.min_match",
                link.name(),
                known,
                named,
                requireNonNull(customers).table().name()));
      }
      KeyColumn keys = link.keys();
      if (keys != null
          && keys.via() != null
          && named == 0
          && least > 0
          && counts.get(PersonsJob.JOIN_KEYS + number) > 0
          && counts.get(RowCounts.rowsName(number)) > 0
          && leftOut(number, LeftOut.IGNORED_KEY)
                  + leftOut(number, LeftOut.FILTERED)
                  + leftOut(number, LeftOut.KEY_FILTERED)
              == 0) {
        KeyColumn.Via via = keys.via();
        throw new InputException(
            "link '"
                + link.name()
                + "': no value of column '"
                + via.ownColumn()
                + "' in table '"
                + keys.table().name()
                + "' has a key in table '"
                + via.table().name()
                + "'; were leading zeros dropped? If this is right, set customers.min_match to 0");
      }
    }
  }

  private void requireKnown(String what, int owner, double least) {
    long rows = counts.get(RowCounts.rowsName(RowCounts.attribute(owner)));
    long unknown = leftOut(RowCounts.attribute(owner), LeftOut.UNKNOWN_CUSTOMER);
    InputException.require(
        rows - unknown >= least * rows,
        String.format(
            Locale.ROOT,
            "%s: %,d of its %,d rows name no known customer; were leading zeros dropped, or is it the wrong column? If this is right, lower customers.min_match",
            what,
            unknown,
            rows));
  }

  void writeRejects(Path file) throws IOException {
    if (rejects.inOrder().isEmpty()) {
      return;
    }
    try (CsvOutput csv = new CsvOutput(file.getFileSystem(conf).create(file))) {
      csv.row("table", "file", "position", "reason");
      for (Rejects.Reject reject : rejects.inOrder()) {
        csv.text(reject.table().name())
            .text(Locations.show(new Path(reject.file())))
            .number(reject.position())
            .text(reject.problem())
            .endRow();
      }
    }
  }

  LinkReport report(List<Integer> partSizes, Set<Table> used, Map<String, MatchReport> matches)
      throws IOException {
    Map<String, LinkReport.Rows> tables = new LinkedHashMap<>();
    SortedMap<String, Long> missingWords = new TreeMap<>();
    for (Table table : used) {
      tableCounts
          .missingWords(table)
          .forEach((word, count) -> missingWords.merge(word, count, Long::sum));
      Map<String, Long> skipped = tableCounts.skipped(table);
      long malformed =
          rejects.inOrder().stream().filter(reject -> reject.table().equals(table)).count();
      if (malformed > 0) {
        skipped.put("malformed", malformed);
      }
      tables.put(table.name(), new LinkReport.Rows(tableCounts.rows(table), skipped));
    }
    Map<String, LinkReport.OfLink> links = new LinkedHashMap<>();
    for (int number = 0; number < config.links().size(); number++) {
      Link link = config.links().get(number);
      List<String> unmet = KeyReader.unmetIgnores(conf, counts, number, link.keys());
      links.put(
          link.name(),
          new LinkReport.OfLink(
              link.probability(),
              rows(number),
              statistics.of(number),
              unmet.size(),
              Iterables.getFirst(unmet, null)));
    }
    Map<String, LinkReport.OfAttribute> attributes = new LinkedHashMap<>();
    for (Attribute attribute : config.attributes()) {
      attributes.put(
          attribute.name(),
          new LinkReport.OfAttribute(
              attribute.isSet(), rows(RowCounts.attribute(attributes.size()))));
    }
    Long flagged =
        config.customers() == null || config.customers().flag() == null
            ? null
            : counts.get(AttributesJob.FLAGGED);
    return new LinkReport(
        new Parts(partSizes).customers(),
        counts.get(EdgesJob.EDGE_ENDS) / 2,
        counts.get(EdgesJob.STORED_EDGES),
        counts.get(EdgesJob.GROUPS),
        partSizes,
        rows(RowCounts.CUSTOMERS),
        tables,
        links,
        attributes,
        flagged,
        missingWords,
        busiestPersons,
        matches,
        IntStream.range(0, config.measures().all().size())
            .mapToObj(number ->
                new LinkReport.OfMeasure(
                    config.measures().all().get(number),
                    rows(RowCounts.attribute(CustomerValue.ownerOfMeasure(number)))))
            .toList(),
        rows(RowCounts.attribute(CustomerValue.FLAG)));
  }

  private LinkReport.Rows rows(int owner) {
    return new LinkReport.Rows(
        counts.get(RowCounts.rowsName(owner)), counts.under(RowCounts.leftOutPrefix(owner)));
  }

  private long leftOut(int link, LeftOut reason) {
    return counts.get(RowCounts.leftOutPrefix(link) + reason.label());
  }
}
