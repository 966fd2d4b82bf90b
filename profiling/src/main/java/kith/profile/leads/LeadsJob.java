package kith.profile.leads;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kith.core.avro.KnownCase;
import kith.core.collect.IntLists;
import kith.core.stage.Communities;
import kith.core.stage.Profiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import kith.profile.history.CommunityIds;
import kith.profile.history.Previous;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes one lead of each customer's clues, and adds its community. Known cases are no leads.
 *
 * @param byId the layout of {@link NewLeadsJob}; null if there are no earlier leads to compare with
 */
public record LeadsJob(Suspects suspects, Communities communities, @Nullable Layout byId)
    implements Reduction {
  public static final String INPUT = "clues";

  static final String CASES = "flagged-by-community";
  static final String HELD_OUT = "leads/held-out";
  static final String UNKNOWN = "leads/unknown";

  private static final Comparator<Clue> BEST_FIRST =
      Comparator.comparingDouble(Clue::score)
          .reversed()
          .thenComparingInt(Clue::ring)
          .thenComparing(Clue::nearestCase)
          .thenComparing(Clue::via);

  public record Outcome(LeadReport report, ShownLeads shown) {}

  /** Writes leads.csv, the leads and the known cases into {@code folder}. */
  public static Outcome run(
      Jobs jobs,
      Suspects suspects,
      Communities communities,
      CommunityIds ids,
      List<Spool> clues,
      Layout layout,
      @Nullable Previous previous,
      Path folder)
      throws IOException {
    boolean compares = previous != null && previous.has(Profiles.LEADS);
    JobOutput leads =
        jobs.shuffle(
            "making leads",
            clues,
            layout,
            new LeadsJob(suspects, communities, compares ? layout : null));
    leads.keep(jobs.conf(), folder, Profiles.CASES);
    return new LeadRanking(suspects.network(), communities, ids, leads, compares)
        .run(
            jobs,
            compares ? NewLeadsJob.run(jobs, leads, requireNonNull(previous), layout) : leads,
            folder);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Suspects.Part part = suspects.new Part(task.conf(), task.index());
    IntLists memberships = communities.read(task.conf(), suspects.network().parts(), task.index());
    try (Shuffle compared = byId == null ? null : task.spool(NewLeadsJob.INPUT, byId);
        TotalOrder.Input ranking = new TotalOrder.Input(task, 0)) {
      while (buckets.next()) {
        ListMultimap<Integer, Clue> clues = ArrayListMultimap.create();
        for (Clue.Arrived arrived = new Clue.Arrived(buckets); arrived.next(); ) {
          clues.put(arrived.customer - part.first, arrived.clue);
        }
        for (int place : clues.keySet()) {
          if (!part.known.get(place)) {
            int community = Arrays.stream(memberships.copy(place)).min().orElse(0);
            Lead lead =
                new Lead(
                    part.first + place,
                    part.ids.string(place),
                    part.label(place),
                    community,
                    part.heldOut.get(place),
                    false,
                    combine(clues.get(place)));
            if (compared == null) {
              lead.addTo(ranking);
            } else {
              NewLeadsJob.Current.send(compared, lead);
            }
          }
        }
      }
    }
    Int2IntOpenHashMap cases = new Int2IntOpenHashMap();
    BitSet flags = suspects.network().readFlags(task.conf(), task.index());
    try (DataFileWriter<KnownCase> file =
        task.avro(Profiles.CASES, task.index(), new KnownCase())) {
      for (int place : flags.stream().toArray()) {
        file.append(new KnownCase(part.ids.string(place)));
      }
    }
    flags.stream()
        .flatMap(place -> Arrays.stream(memberships.copy(place)))
        .forEach(community -> cases.addTo(community, 1));
    task.note(CASES, cases);
    task.counts().add(HELD_OUT, part.heldOut.cardinality());
    task.counts().add(UNKNOWN, part.ids.size() - part.known.cardinality());
  }

  /** The best ring and the best key are independent evidence. A customer's several keys are not. */
  private static Clue combine(List<Clue> clues) {
    clues.sort(BEST_FIRST);
    Optional<Clue> ring = clues.stream().filter(clue -> clue.ring() > 0).findFirst();
    Optional<Clue> key = clues.stream().filter(clue -> clue.ring() == 0).findFirst();
    Clue nearest =
        clues.stream()
            .filter(clue -> clue.steps() > 0)
            .min(Comparator.comparingInt(Clue::steps))
            .orElse(clues.get(0));
    double score =
        1 - (1 - ring.map(Clue::score).orElse(0.0)) * (1 - key.map(Clue::score).orElse(0.0));
    return new Clue(
        score,
        ring.map(Clue::ring).orElse(0),
        nearest.nearestCase(),
        nearest.steps(),
        nearest.via());
  }
}
