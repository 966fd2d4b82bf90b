package kith.profile;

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
import kith.core.job.JobOutput;
import kith.core.job.Task;
import kith.profile.measure.Measures;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks tell the driver about their communities: two histograms and a bounded set of
 * portraits.
 */
final class Highlights implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String NOTE = "highlights";
  private static final int BINS = 20;
  private static final Comparator<Portrait> BY_SURPRISE =
      Comparator.comparingDouble(Portrait::surprise).thenComparingInt(portrait -> -portrait.rank());

  private final ImmutableList<String> links;
  private final long[] normDegrees = new long[BINS];
  private final long[] centralizations = new long[BINS];
  private final ArrayList<Portrait> largest = new ArrayList<>();
  private final ArrayList<Portrait> flagged = new ArrayList<>();
  private double leastSurprise;
  private long sampled;

  Highlights(ImmutableList<String> links) {
    this.links = links;
  }

  void add(Community community, CommunityProfile whole, Measures measures) {
    for (int degree : measures.degrees()) {
      normDegrees[(int) ((long) BINS * degree / measures.size())]++;
    }
    centralizations[Math.min(BINS - 1, (int) (BINS * whole.getDegreeCentralization()))]++;
    sampled += measures.exact() ? 0 : 1;
    if (community.sketch() != null
        && (community.rank() <= Portrait.LARGEST_SHOWN
            || whole.getFlagSurprise() >= leastSurprise)) {
      offer(Portrait.of(community, community.sketch(), whole, measures, links));
    }
  }

  private void offer(Portrait portrait) {
    (portrait.rank() <= Portrait.LARGEST_SHOWN ? largest : flagged).add(portrait);
    if (flagged.size() == 2 * Portrait.FLAGGED_SHOWN) {
      trim();
      leastSurprise = flagged.get(flagged.size() - 1).surprise();
    }
  }

  private void trim() {
    flagged.sort(BY_SURPRISE.reversed());
    flagged.subList(Math.min(Portrait.FLAGGED_SHOWN, flagged.size()), flagged.size()).clear();
  }

  void report(Task task) throws IOException {
    trim();
    task.note(NOTE, this);
  }

  static Highlights of(Configuration conf, List<JobOutput> jobs) throws IOException {
    Highlights all = new Highlights(ImmutableList.of());
    for (JobOutput job : jobs) {
      for (Highlights some : job.notes(conf, NOTE, Highlights.class)) {
        Arrays.setAll(all.normDegrees, bin -> all.normDegrees[bin] + some.normDegrees[bin]);
        Arrays.setAll(
            all.centralizations, bin -> all.centralizations[bin] + some.centralizations[bin]);
        all.sampled += some.sampled;
        Iterables.concat(some.largest, some.flagged).forEach(all::offer);
      }
    }
    all.trim();
    return all;
  }

  List<Portrait> portraits() {
    return ImmutableList.sortedCopyOf(
        Comparator.comparingInt(Portrait::rank), Iterables.concat(largest, flagged));
  }

  ProfileReport toReport(double budget, long nextId, @Nullable Map<String, Long> changes) {
    return new ProfileReport(
        budget, sampled, Longs.asList(normDegrees), Longs.asList(centralizations), nextId, changes);
  }
}
