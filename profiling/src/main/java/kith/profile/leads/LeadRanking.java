package kith.profile.leads;

import static java.util.Objects.requireNonNull;

import com.google.common.math.DoubleMath;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kith.core.Masking;
import kith.core.avro.LeadProfile;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.SizeCount;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Task;
import kith.profile.history.Previous;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Writes leads.csv, best lead first.
 *
 * @param leads the output of {@link LeadsJob}
 */
record LeadRanking(
    Network network,
    Communities communities,
    CommunityIds ids,
    JobOutput leads,
    @Nullable Previous previous)
    implements SingleTaskQuery<LeadReport> {
  static final String INPUT = "lead-rows";

  /** Buckets fall with the score, so only one at a time has to be sorted. */
  static final Layout LAYOUT = new Layout(1, 1024);

  private static final int BUCKETS_PER_HALVING = 64;

  private static final Comparator<Lead> BEST_FIRST =
      Comparator.comparingDouble((Lead lead) -> -lead.clue.score())
          .thenComparingInt(lead -> lead.clue.ring())
          .thenComparing(Lead::id);

  /** {@code community} is a rank, or 0. */
  record Lead(int customer, String id, String label, int community, boolean heldOut, Clue clue) {
    static void send(Shuffle out, Lead lead) throws IOException {
      int bucket =
          (int)
              Math.min(
                  LAYOUT.buckets() - 1, -BUCKETS_PER_HALVING * DoubleMath.log2(lead.clue.score()));
      lead.clue.write(
          out.to(bucket, OnlyTag.RECORD)
              .putInt(lead.customer)
              .putText(Bytes.of(lead.id))
              .putText(Bytes.of(lead.label))
              .putSmall(lead.community)
              .putFlag(lead.heldOut));
    }
  }

  private static final class Arrived extends WireRecord {
    private @Nullable Lead lead;

    Arrived(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    @Override
    protected void read(Unpacker in) {
      Bytes text = new Bytes();
      lead =
          new Lead(
              in.getInt(),
              in.getText(text).toString(),
              in.getText(text).toString(),
              in.getSmall(),
              in.getFlag(),
              Clue.read(in));
    }
  }

  @Override
  public LeadReport answer(Task task, Buckets buckets) throws IOException {
    CommunityCells cells = new CommunityCells(task.conf());
    List<LeadReport.Named> first = new ArrayList<>();
    LongArrayList hits = new LongArrayList();
    ShownLeads shown = new ShownLeads();
    long rank = 0;
    long likely = 0;
    long newAndLikely = 0;
    EarlierLeads earlier = EarlierLeads.of(task.conf(), previous);
    try (CsvOutput csv = task.csv(Profiles.LEADS_CSV);
        DataFileWriter<LeadProfile> avro = task.avro(Profiles.LEADS, 0, new LeadProfile())) {
      csv.row(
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
      while (buckets.next()) {
        List<Lead> sorted = new ArrayList<>();
        for (Arrived arrived = new Arrived(buckets); arrived.next(); ) {
          sorted.add(requireNonNull(arrived.lead));
        }
        sorted.sort(BEST_FIRST);
        for (Lead lead : sorted) {
          Clue clue = lead.clue;
          boolean isNew = earlier != null && earlier.isNew(lead.id, clue.score());
          long community = lead.community == 0 ? 0 : cells.idOf.applyAsLong(lead.community);
          avro.append(
              new LeadProfile(
                  lead.id,
                  clue.score(),
                  isNew,
                  community,
                  clue.ring(),
                  clue.nearestCase(),
                  clue.via()));
          cells.write(csv, lead.community);
          csv.text(lead.id)
              .number(++rank)
              .number(clue.score())
              .text(clue.nearestCase())
              .text(clue.via())
              .text(clue.ring() == 0 ? "" : Integer.toString(clue.ring()))
              .text(earlier == null ? "" : Boolean.toString(isNew))
              .endRow();
          if (clue.score() >= EarlierLeads.LIKELY) {
            likely++;
            newAndLikely += isNew ? 1 : 0;
          }
          if (lead.heldOut) {
            hits.add(rank);
          }
          shown.offer(lead.customer, rank, clue.score());
          if (rank <= ShownLeads.NAMED) {
            first.add(
                new LeadReport.Named(
                    Masking.abbreviate(lead.label, Masking.NAME_LENGTH),
                    clue.score(),
                    clue.ring(),
                    clue.via(),
                    isNew,
                    community));
          }
        }
      }
    }
    task.note(ShownLeads.NOTE, shown);
    return new LeadReport(
        rank, likely, earlier == null ? null : newAndLikely, first, holdout(hits, rank));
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
        .forEach(
            k ->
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

    /** For the first rank of each size, that size. */
    private final NavigableMap<Long, Integer> sizes = new TreeMap<>();

    CommunityCells(Configuration conf) throws IOException {
      idOf = ids.load(conf);
      leads
          .notes(conf, LeadsJob.CASES, Int2IntOpenHashMap.class)
          .forEach(some -> some.forEach(cases::addTo));
      long rank = 1;
      for (SizeCount run : communities.sizes()) {
        sizes.put(rank, run.size());
        rank += run.count();
      }
    }

    void write(CsvOutput csv, int rank) {
      if (rank == 0) {
        csv.text("").text("").text("").text("");
      } else {
        int size = requireNonNull(sizes.floorEntry((long) rank)).getValue();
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
