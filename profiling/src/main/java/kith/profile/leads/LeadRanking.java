package kith.profile.leads;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kith.core.Masking;
import kith.core.avro.LeadProfile;
import kith.core.codec.Unpacker;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.stage.RankSizes;
import kith.core.storage.CsvOutput;
import kith.core.storage.Fragments;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Task;
import kith.profile.history.CommunityIds;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes leads.csv, best lead first.
 *
 * @param leads the output of {@link LeadsJob}
 * @param compares whether there is a previous run to tell the new leads by
 */
record LeadRanking(
    Network network, Communities communities, CommunityIds ids, JobOutput leads, boolean compares)
    implements TotalOrder.Handler {
  private static final ImmutableList<String> HEADER =
      ImmutableList.of(
          "community",
          "flag_surprise",
          "size",
          "flagged",
          "customer",
          "rank",
          "score",
          "nearest_case",
          "via",
          "ring",
          "new");
  private static final String ROWS = "lead-rows";
  private static final String SHARE = "lead-share";

  /** What one reducer has seen of the leads. */
  private static final class Share implements Serializable {
    private static final long serialVersionUID = 1;

    long leads;
    long likely;
    long newAndLikely;
    final ArrayList<LeadReport.Named> first = new ArrayList<>();

    /** The ranks of the held-out cases. */
    final LongArrayList hits = new LongArrayList();

    final ShownLeads shown = new ShownLeads();

    void add(Lead lead, long rank, long community) {
      Clue clue = lead.clue();
      leads++;
      if (clue.score() >= Lead.LIKELY) {
        likely++;
        newAndLikely += lead.isNew() ? 1 : 0;
      }
      if (lead.heldOut()) {
        hits.add(rank);
      }
      shown.offer(lead.customer(), rank, clue.score());
      if (rank <= ShownLeads.NAMED) {
        first.add(
            new LeadReport.Named(
                Masking.abbreviate(lead.label(), Masking.NAME_LENGTH),
                clue.score(),
                clue.ring(),
                clue.via(),
                lead.isNew(),
                community));
      }
    }

    void append(Share later) {
      leads += later.leads;
      likely += later.likely;
      newAndLikely += later.newAndLikely;
      first.addAll(later.first);
      hits.addAll(later.hits);
      shown.addAll(later.shown);
    }
  }

  /** Ranks the leads that a job has left, and writes their files into {@code folder}. */
  LeadsJob.Outcome run(Jobs jobs, JobOutput unsorted, Path folder) throws IOException {
    Configuration conf = jobs.conf();
    JobOutput sorted = TotalOrder.run(jobs, "ranking leads", List.of(unsorted), this);
    sorted.keep(conf, folder, Profiles.LEADS);
    Fragments.joinCsv(conf, HEADER, sorted.files(conf, ROWS), new Path(folder, Profiles.LEADS_CSV));
    Share all = new Share();
    sorted.notes(conf, SHARE, Share.class).forEach(all::append);
    return new LeadsJob.Outcome(
        new LeadReport(
            all.leads,
            all.likely,
            compares ? all.newAndLikely : null,
            all.first,
            holdout(all.hits, all.leads)),
        all.shown);
  }

  @Override
  public TotalOrder.Sink open(Task task, long before) throws IOException {
    CommunityCells cells = new CommunityCells(task.conf());
    Share share = new Share();
    CsvOutput csv = new CsvOutput(task.fragment(ROWS));
    DataFileWriter<LeadProfile> avro = task.avro(Profiles.LEADS, task.index(), new LeadProfile());
    return new TotalOrder.Sink() {
      @Override
      public void take(Unpacker record) throws IOException {
        Lead lead = Lead.read(record);
        Clue clue = lead.clue();
        int rank = (int) (before + share.leads + 1);
        long community = lead.community() == 0 ? 0 : cells.idOf.applyAsLong(lead.community());
        avro.append(
            new LeadProfile(
                lead.id(),
                clue.score(),
                lead.isNew(),
                community,
                clue.ring(),
                clue.nearestCase(),
                clue.via(),
                rank));
        cells.write(csv, lead.community());
        csv.text(lead.id())
            .number(rank)
            .number(clue.score())
            .text(clue.nearestCase())
            .text(clue.via())
            .text(clue.ring() == 0 ? "" : Integer.toString(clue.ring()))
            .text(compares ? Boolean.toString(lead.isNew()) : "")
            .endRow();
        share.add(lead, rank, community);
      }

      @Override
      public void close() throws IOException {
        try (csv;
            avro) {
          task.note(SHARE, share);
        }
      }
    };
  }

  /** {@code hits} are the ranks of the held-out cases. */
  private LeadReport.@Nullable Holdout holdout(LongList hits, long listed) {
    long hidden = leads.counts().get(LeadsJob.HELD_OUT);
    if (hidden == 0) {
      return null;
    }
    SortedMap<Long, Double> precision = new TreeMap<>();
    LongStream.of(10, 100, 1000, hidden)
        .map(k -> Math.min(k, listed))
        .filter(k -> k > 0)
        .forEach(k ->
            precision.put(k, (double) hits.longStream().filter(rank -> rank <= k).count() / k));
    double sum =
        IntStream.range(0, hits.size()).mapToDouble(i -> (i + 1.0) / hits.getLong(i)).sum();
    return new LeadReport.Holdout(
        hidden,
        hits.size(),
        (double) hidden / leads.counts().get(LeadsJob.UNKNOWN),
        sum / hidden,
        precision);
  }

  /** The first four cells of a row, which describe the lead's community. */
  private final class CommunityCells {
    private final IntToLongFunction idOf;
    private final Int2IntOpenHashMap cases = new Int2IntOpenHashMap();
    private final Int2DoubleOpenHashMap surprises = new Int2DoubleOpenHashMap();

    private final RankSizes sizes = new RankSizes(communities.sizes());

    CommunityCells(Configuration conf) throws IOException {
      idOf = ids.load(conf);
      leads
          .notes(conf, LeadsJob.CASES, Int2IntOpenHashMap.class)
          .forEach(some -> some.forEach(cases::addTo));
    }

    void write(CsvOutput csv, int rank) {
      if (rank == 0) {
        csv.text("").text("").text("").text("");
      } else {
        int size = sizes.sizeOf(rank);
        csv.number(idOf.applyAsLong(rank))
            .number(
                surprises.computeIfAbsent(
                    rank, unused -> new FlagSurprise(network).of(size, cases.get(rank))))
            .number(size)
            .number(cases.get(rank));
      }
    }
  }
}
