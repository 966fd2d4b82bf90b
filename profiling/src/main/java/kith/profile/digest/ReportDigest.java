package kith.profile.digest;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kith.core.avro.CommunityProfile;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import kith.profile.centrality.Measures;
import kith.profile.gather.Community;
import kith.profile.gather.KeyGraph;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks tell the driver about their communities: two histograms and a bounded set of
 * details.
 */
public final class ReportDigest implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String NOTE = "highlights";
  private static final int BINS = 20;
  private static final Comparator<ShownCommunity> BY_SURPRISE =
      Comparator.comparingDouble(ShownCommunity::surprise)
          .thenComparingInt(detail -> -detail.rank());

  private final ImmutableList<String> links;
  private final long[] normDegrees = new long[BINS];
  private final long[] centralizations = new long[BINS];

  /** The largest, and those of the listed leads. */
  private final ArrayList<ShownCommunity> certain = new ArrayList<>();

  private final ArrayList<ShownCommunity> flagged = new ArrayList<>();
  private double leastSurprise;
  private long sampled;

  public ReportDigest(ImmutableList<String> links) {
    this.links = links;
  }

  public void add(Community community, CommunityProfile whole, Measures measures)
      throws IOException {
    for (int degree : measures.degrees()) {
      normDegrees[(int) ((long) BINS * degree / measures.size())]++;
    }
    centralizations[Math.min(BINS - 1, (int) (BINS * whole.getDegreeCentralization()))]++;
    sampled += measures.exact() ? 0 : 1;
    if (community.keyGraph() != null
        && (community.rank() <= KeyGraph.LARGEST_SHOWN
            || community.keyGraph().hasNamedLead
            || whole.getFlagSurprise() >= leastSurprise)) {
      offer(
          ShownCommunity.of(
              CommunityDetail.of(community, community.keyGraph(), whole, measures, links)));
    }
  }

  private void offer(ShownCommunity detail) {
    (detail.rank() <= KeyGraph.LARGEST_SHOWN || detail.hasNamedLead() ? certain : flagged)
        .add(detail);
    if (flagged.size() == 2 * CommunityDetail.FLAGGED_SHOWN) {
      trim();
      leastSurprise = flagged.get(flagged.size() - 1).surprise();
    }
  }

  private void trim() {
    flagged.sort(BY_SURPRISE.reversed());
    flagged
        .subList(Math.min(CommunityDetail.FLAGGED_SHOWN, flagged.size()), flagged.size())
        .clear();
  }

  public void report(Task task) throws IOException {
    trim();
    task.note(NOTE, this);
  }

  public static ReportDigest of(Configuration conf, List<JobOutput> jobs) throws IOException {
    ReportDigest all = new ReportDigest(ImmutableList.of());
    for (JobOutput job : jobs) {
      for (ReportDigest some : job.notes(conf, NOTE, ReportDigest.class)) {
        Arrays.setAll(all.normDegrees, bin -> all.normDegrees[bin] + some.normDegrees[bin]);
        Arrays.setAll(
            all.centralizations, bin -> all.centralizations[bin] + some.centralizations[bin]);
        all.sampled += some.sampled;
        Iterables.concat(some.certain, some.flagged).forEach(all::offer);
      }
    }
    all.trim();
    return all;
  }

  public List<ShownCommunity> details() {
    return ImmutableList.sortedCopyOf(
        Comparator.comparingInt(ShownCommunity::rank), Iterables.concat(certain, flagged));
  }

  public ProfileReport toReport(double budget, long nextId, @Nullable Map<String, Long> changes) {
    return new ProfileReport(
        budget,
        sampled,
        Longs.asList(normDegrees),
        Longs.asList(centralizations),
        nextId,
        changes,
        null,
        null,
        null);
  }
}
