package kith.link;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.link.config.Config;
import kith.link.holders.HoldersInput;
import kith.link.holders.HoldersJob;
import kith.link.match.MatchOutput;
import kith.link.match.RecordMatcher;
import kith.link.model.Matching;
import kith.link.persons.AssignmentJob;
import kith.link.persons.PersonsJob;
import kith.link.rows.TableUses;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.table.Tables;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The jobs that decide who is who before any link is joined: matching, and assigning persons. */
final class RecordStages {
  private final Configuration conf;
  private final Tables tables;
  private final TableUses.Mappers mappers;
  private final @Nullable RecordMatcher ofCustomers;
  private final Map<Integer, RecordMatcher> ofLinks = new LinkedHashMap<>();

  RecordStages(Config config, Tables tables, TableUses.Mappers mappers) throws IOException {
    this.conf = tables.conf();
    this.tables = tables;
    this.mappers = mappers;
    Matching own = config.customers() == null ? null : config.customers().match();
    ofCustomers = own == null ? null : new RecordMatcher(tables, own, null);
    for (int link = 0; link < config.links().size(); link++) {
      Matching matching = config.links().get(link).matching();
      if (matching != null) {
        ofLinks.put(link, new RecordMatcher(tables, matching, link));
      }
    }
  }

  /**
   * What is left for {@link PersonsJob} and {@link HoldersJob} to read, and the matchings by name.
   */
  record Outcome(
      List<Source> byPerson, List<Source> byId, Map<String, RecordMatcher.Outcome> matches) {}

  Outcome run(Jobs jobs, Layout layout, LinkTotals totals) throws IOException {
    JobInput assignment = new JobInput(AssignmentJob.INPUT, mappers.assignment());
    JobInput persons = new JobInput(PersonsJob.INPUT, mappers.persons());
    JobInput holders = new JobInput(HoldersJob.INPUT, mappers.holders());
    List<JobInput> all = List.of(assignment, persons, holders);
    Map<String, RecordMatcher.Outcome> matches = new LinkedHashMap<>();
    if (ofCustomers != null) {
      MatchOutput output =
          new MatchOutput(
              layout,
              (out, id, person, number, probability) -> AssignmentJob.Match.send(out, id, person));
      assignment.add(match(jobs, ofCustomers, output, all, matches));
    }
    for (Map.Entry<Integer, RecordMatcher> link : ofLinks.entrySet()) {
      holders.add(
          match(
              jobs, link.getValue(), new MatchOutput(layout, asKeys(link.getKey())), all, matches));
    }
    for (RecordMatcher.Outcome outcome : matches.values()) {
      totals.add(outcome.reading());
    }
    if (assignment.hasTables()) {
      JobOutput assigned =
          totals.add(
              jobs.shuffle(
                  "assigning records to persons",
                  assignment.sources(tables),
                  layout,
                  new AssignmentJob(layout)));
      persons.addFrom(conf, assigned);
      holders.addFrom(conf, assigned);
    }
    return new Outcome(persons.sources(tables), holders.sources(tables), matches);
  }

  /** Each person of a link becomes a key that its records hold. */
  private static MatchOutput.Sender asKeys(int link) {
    return (out, id, person, number, probability) ->
        HoldersInput.Holding.send(
            out, id, new Packer().putByte(link).putInt(number).packed(new Bytes()), probability);
  }

  private List<Spool> match(
      Jobs jobs,
      RecordMatcher matcher,
      MatchOutput output,
      List<JobInput> later,
      Map<String, RecordMatcher.Outcome> matches)
      throws IOException {
    Matching matching = matcher.matching();
    RecordMatcher.Outcome outcome =
        matcher.run(
            jobs,
            later.stream().flatMap(input -> input.ride(matching.table(), output.layout())).toList(),
            output);
    for (JobInput input : later) {
      input.addFrom(conf, outcome.reading());
    }
    matches.put(matching.name(), outcome);
    return outcome.matches();
  }
}
