package kith.profile;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kith.core.avro.CommunityProfile;
import kith.core.avro.MemberProfile;
import kith.core.measure.Measure;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.Fragments;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Source;
import kith.profile.centrality.PathBudget;
import kith.profile.digest.ProfileReport;
import kith.profile.digest.ReportDigest;
import kith.profile.digest.ShownCommunity;
import kith.profile.gather.CommunityBuckets;
import kith.profile.gather.MemberSource;
import kith.profile.history.CommunityIds;
import kith.profile.history.LastingIds;
import kith.profile.history.Previous;
import kith.profile.leads.LeadsJob;
import kith.profile.leads.ShownLeads;
import kith.profile.leads.Suspects;
import kith.profile.measures.MeasureJob;
import kith.profile.measures.ProfilePlan;
import kith.profile.measures.ProfileWriter;
import kith.profile.measures.RecordRows;
import kith.profile.measures.SpreadJob;
import kith.profile.rings.Ring;
import kith.profile.rings.RingSearch;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The profile stage: from memberships to measures, in one MapReduce job and a second for large
 * ones. The search for rings has jobs of its own.
 */
public final class ProfileStage {
  /** The Hadoop setting for the steps past which a community's work is spread over tasks. */
  public static final String SPREAD_WORK = "kith.profile.spreadWork";

  private ProfileStage() {}

  /** The stage's report, and the communities that are worth showing to people, largest first. */
  public record Outcome(
      ProfileReport report, List<ShownCommunity> details, List<Ring.Listed> rings) {}

  /** What the search for rings has found, and the leads. */
  public record Findings(RingSearch.Outcome rings, LeadsJob.Outcome leads) {}

  /** Writes the files of the rings and the leads into {@code folder}. */
  public static Findings search(
      Jobs jobs,
      Suspects suspects,
      Communities communities,
      CommunityIds ids,
      @Nullable Previous previous,
      Path folder)
      throws IOException {
    RingSearch.Outcome rings = RingSearch.run(jobs, suspects, previous, folder);
    return new Findings(
        rings,
        LeadsJob.run(
            jobs, suspects, communities, ids, rings.clues(), rings.layout(), previous, folder));
  }

  /**
   * Writes the profiles and the CSV files into {@code folder}. Ids continue those of {@code
   * previous}. {@code suspects} is null if there is to be no search for rings.
   */
  public static Outcome run(
      Jobs jobs,
      Network network,
      Communities communities,
      PathBudget budget,
      @Nullable Previous previous,
      @Nullable Suspects suspects,
      Path folder)
      throws IOException {
    Configuration conf = jobs.conf();
    LastingIds.Outcome continued =
        previous == null ? null : LastingIds.run(jobs, network, communities, previous, folder);
    CommunityIds ids = continued == null ? CommunityIds.RANKS : continued.ids();
    // The search comes first, so that the communities' details can mark its leads.
    Findings found =
        suspects == null ? null : search(jobs, suspects, communities, ids, previous, folder);
    ProfilePlan plan =
        new ProfilePlan(
            network,
            communities,
            budget,
            ids,
            found == null ? new ShownLeads() : found.leads.shown());
    long bytes = network.bytes();
    int parts = network.parts().count();
    CommunityBuckets buckets =
        CommunityBuckets.of(
            network, communities, jobs.tasksFor(bytes), Layout.bucketBytes(conf, bytes));
    List<Source> sources = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      sources.add(new MemberSource(network, communities, buckets, part));
      if (network.knowsRecords()) {
        sources.add(new RecordRows(plan, part, bytes / parts / 2));
      }
    }
    // About as many steps as starting another job takes.
    double maxWork = conf.getDouble(SPREAD_WORK, Embedded.isOn(conf) ? 3e8 : 2e10);
    JobOutput measured =
        jobs.shuffle(
            "measuring communities",
            sources,
            buckets.layout(),
            new MeasureJob(plan, buckets, maxWork));

    List<JobOutput> outputs = Lists.newArrayList(measured);
    List<MeasureJob.Large> large =
        measured.notes(conf, MeasureJob.SET_ASIDE, MeasureJob.Large[].class).stream()
            .flatMap(Arrays::stream)
            .toList();
    if (!large.isEmpty()) {
      outputs.add(SpreadJob.run(jobs, measured, large, plan, buckets.layout().reducers()));
    }
    for (JobOutput output : outputs) {
      output.keep(conf, folder, Profiles.MEMBERS, Profiles.COMMUNITIES);
    }
    concatenate(
        conf,
        outputs,
        ProfileWriter.MEMBER_ROWS,
        columnsOf(MemberProfile.getClassSchema(), network),
        new Path(folder, Profiles.MEMBERS_CSV));
    concatenate(
        conf,
        outputs,
        ProfileWriter.COMMUNITY_ROWS,
        columnsOf(CommunityProfile.getClassSchema(), network),
        new Path(folder, Profiles.COMMUNITIES_CSV));
    if (network.knowsRecords()) {
      concatenate(
          conf,
          outputs,
          RecordRows.FRAGMENT,
          RecordRows.HEADER,
          new Path(folder, Profiles.RECORDS_CSV));
    }
    ReportDigest all = ReportDigest.of(conf, outputs);
    ProfileReport report =
        all.toReport(
            budget.fixed(),
            continued == null ? communities.count() + 1 : continued.nextId(),
            continued == null ? null : continued.changes());
    if (found == null) {
      return new Outcome(report, all.details(), List.of());
    }
    return new Outcome(
        report.with(found.rings.report(), found.leads.report()),
        all.details(),
        found.rings.first());
  }

  private static List<String> columnsOf(Schema row, Network network) {
    return row.getFields().stream()
        .flatMap(field ->
            field.name().equals("measures")
                ? network.measures().stream().map(Measure::name)
                : Stream.of(field.name()))
        .toList();
  }

  private static void concatenate(
      Configuration conf, List<JobOutput> outputs, String name, List<String> columns, Path file)
      throws IOException {
    List<FileStatus> fragments = new ArrayList<>();
    for (JobOutput output : outputs) {
      fragments.addAll(output.files(conf, name));
    }
    fragments.sort(Comparator.comparing(fragment -> fragment.getPath().getName()));
    Fragments.joinCsv(conf, columns, fragments, file);
  }
}
