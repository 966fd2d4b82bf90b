package kith.link;

import java.io.IOException;
import java.util.ArrayList;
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
public final class RecordStages {
  private final Configuration conf;
  private final Tables tables;
  private final TableUses.Mappers mappers;
  private final @Nullable RecordMatcher ofCustomers;
  private final Map<Integer, RecordMatcher> ofLinks = new LinkedHashMap<>();

  /**
   * What is left for the next two jobs to read, and what these jobs found.
   *
   * @param readers the jobs that read a table
   * @param matches by the matchings' names
   */
  public record Outcome(
      JobInput byPerson,
      JobInput byId,
      List<JobOutput> readers,
      Map<String, RecordMatcher.Outcome> matches) {}

  /** Starts no job. */
  public RecordStages(Config config, Tables tables, TableUses.Mappers mappers) throws IOException {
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

  /** The spools for later jobs are packed for the layout {@code next}. */
  public Outcome run(Jobs jobs, Layout next) throws IOException {
    Layout layout = jobs.layoutFor(Source.bytesOf(tables.sources(mappers.assignment())));
    JobInput assignment = new JobInput(AssignmentJob.INPUT, mappers.assignment(), layout);
    Outcome outcome =
        new Outcome(
            new JobInput(PersonsJob.INPUT, mappers.persons(), next),
            new JobInput(HoldersJob.INPUT, mappers.holders(), next),
            new ArrayList<>(),
            new LinkedHashMap<>());
    List<JobInput> later = List.of(assignment, outcome.byPerson, outcome.byId);
    if (ofCustomers != null) {
      MatchOutput output =
          new MatchOutput(
              layout,
              (out, id, person, number, probability) -> AssignmentJob.Match.send(out, id, person));
      assignment.add(match(jobs, ofCustomers, output, later, outcome));
    }
    for (Map.Entry<Integer, RecordMatcher> link : ofLinks.entrySet()) {
      outcome.byId.add(
          match(
              jobs, link.getValue(), new MatchOutput(next, asKeys(link.getKey())), later, outcome));
    }
    if (!mappers.assignment().isEmpty()) {
      JobOutput assigned =
          jobs.shuffle(
              "assigning records to persons",
              assignment.sources(tables),
              layout,
              new AssignmentJob(next));
      outcome.readers.add(assigned);
      outcome.byPerson.addFrom(conf, assigned);
      outcome.byId.addFrom(conf, assigned);
    }
    return outcome;
  }

  /** Each person of a link becomes a key that its records hold. */
  private static MatchOutput.Sender asKeys(int link) {
    return (out, id, person, number, probability) ->
        HoldersInput.Holding.send(
            out, id, new Packer().putByte(link).putInt(number).packed(new Bytes()), probability);
  }

  private List<Spool> match(
      Jobs jobs, RecordMatcher matcher, MatchOutput output, List<JobInput> later, Outcome outcome)
      throws IOException {
    Matching matching = matcher.matching();
    RecordMatcher.Outcome found =
        matcher.run(
            jobs, later.stream().flatMap(input -> input.ride(matching.table())).toList(), output);
    for (JobInput input : later) {
      input.addFrom(conf, found.reading());
    }
    outcome.readers.add(found.reading());
    outcome.matches.put(matching.name(), found);
    return found.matches();
  }
}
