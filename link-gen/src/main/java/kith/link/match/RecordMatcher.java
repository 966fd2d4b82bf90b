package kith.link.match;

import com.google.common.collect.ImmutableListMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.stage.Network;
import kith.link.counts.MatchReport;
import kith.link.match.model.BlockingRule;
import kith.link.match.model.MatchModel;
import kith.link.match.read.DistinctRecordsJob;
import kith.link.match.read.MatchMapper;
import kith.link.match.read.RecordFiles;
import kith.link.model.Matching;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that are one person, in these jobs:
 *
 * <ol>
 *   <li>{@link DistinctRecordsJob} cleans the rows and numbers the distinct ones;
 *   <li>{@link LearningJob} learns a model and blocking rules from a sample;
 *   <li>{@link BlockingJob} finds the candidate pairs;
 *   <li>{@link FetchJob} and {@link ScoringJob} compare them;
 *   <li>{@link StarsJob} and the rounds of {@link ConnectedSets} join the likely ones into persons.
 * </ol>
 */
public final class RecordMatcher {

  private final Configuration conf;
  private final Tables tables;
  private final Matching matching;
  private final MatchMapper mapper;
  private final @Nullable MatchModel given;

  /**
   * What the jobs leave.
   *
   * @param reading the job that read the table
   * @param matches the spools of the {@link MatchOutput}
   * @param rounds the jobs that have the data set of reasons
   */
  public record Outcome(
      JobOutput reading,
      List<Spool> matches,
      List<JobOutput> rounds,
      MatchModel model,
      MatchReport report) {}

  /** Starts no job. {@code link} is the number of its link, or null for the customers' own. */
  public RecordMatcher(Tables tables, Matching matching, @Nullable Integer link)
      throws IOException {
    this.conf = tables.conf();
    this.tables = tables;
    this.matching = matching;
    mapper = MatchMapper.of(matching, tables, link);
    given =
        matching.model() == null
            ? null
            : ModelFile.read(conf, new Path(matching.model()), matching);
  }

  public Matching matching() {
    return matching;
  }

  /** {@code riders} are further mappers for the pass over the table. */
  public Outcome run(Jobs jobs, List<RowMapper> riders, MatchOutput output) throws IOException {
    List<Source> rows =
        tables.sources(
            ImmutableListMultimap.<Table, RowMapper>builder()
                .putAll(matching.table(), riders)
                .put(matching.table(), mapper)
                .build());
    Layout layout = jobs.layoutFor(Source.bytesOf(rows));
    JobOutput reading = jobs.shuffle("cleaning records", rows, layout, new DistinctRecordsJob());
    RecordFiles stored = RecordFiles.of(conf, reading, layout, matching.fields().size());
    Scoring scoring =
        jobs.ask(
            "learning to match",
            List.of(),
            new LearningJob(stored, matching, given),
            Scoring.class);
    RecordFiles records = stored.without(scoring.fillers());

    List<BlockingRule> rules = scoring.model().blocking();
    JobOutput blocked =
        jobs.shuffle(
            "blocking records",
            IntStream.range(0, layout.reducers())
                .mapToObj(part -> new BlockingJob.Keys(records, rules, part))
                .toList(),
            jobs.layoutFor((long) records.count() * rules.size() * BlockingJob.KEY_BYTES),
            new BlockingJob(records));
    JobOutput fetched =
        jobs.shuffle(
            "pairing records", blocked.spools(conf, FetchJob.INPUT), layout, new FetchJob(records));
    JobOutput scored =
        jobs.shuffle(
            "comparing records",
            fetched.spools(conf, ScoringJob.INPUT),
            layout,
            new ScoringJob(records, scoring));
    List<JobOutput> rounds =
        cluster(
            jobs,
            scored,
            new PersonWriter.Plan(
                matching,
                records,
                scoring,
                output,
                Network.MATCHES + "-" + Objects.requireNonNullElse(mapper.link(), "customers")));

    Counts counts = new Counts();
    Stream.concat(Stream.of(reading, blocked, fetched), rounds.stream())
        .forEach(job -> counts.addAll(job.counts()));
    List<Spool> matches = JobOutput.spools(conf, rounds, PersonWriter.SPOOL);
    int largestBlock =
        Collections.max(blocked.notes(conf, BlockingJob.LARGEST_BLOCK, Integer.class));
    return new Outcome(
        reading,
        matches,
        rounds,
        scoring.model(),
        report(scoring, records.count(), largestBlock, counts));
  }

  private List<JobOutput> cluster(Jobs jobs, JobOutput scored, PersonWriter.Plan plan)
      throws IOException {
    String name = "joining records into persons";
    ConnectedSets sets = new ConnectedSets(plan, plan.records().layout(), 0);
    return sets.finish(
        jobs,
        name,
        jobs.shuffle(
            name,
            scored.spools(conf, StarsJob.INPUT),
            sets.layout(),
            new StarsJob(plan.records(), sets)));
  }

  private MatchReport report(Scoring scoring, int records, int largestBlock, Counts counts) {
    MatchModel model = scoring.model();
    List<MatchReport.Field> fields = new ArrayList<>();
    for (MatchModel.Field field : model.fields()) {
      Map<String, Double> weights = new LinkedHashMap<>();
      field.weights().forEach((level, bits) -> weights.put(level.words(), bits));
      fields.add(
          new MatchReport.Field(
              field.name(),
              counts.get(MatchMapper.MISSING + fields.size()),
              scoring.fillers().of(fields.size()).stream().map(matching::label).toList(),
              weights));
    }
    return new MatchReport(
        records,
        counts.get(FetchJob.PAIRS),
        counts.get(BlockingJob.CROWDED_BLOCKS),
        largestBlock,
        counts.get(PersonWriter.PERSONS),
        counts.get(PersonWriter.IDS),
        given == null,
        model.blocking().stream()
            .map(rule -> rule.describe(matching.fields().keySet().asList()))
            .toList(),
        fields);
  }
}
