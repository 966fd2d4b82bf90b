package kith.profile.history;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.Serialized;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Gives communities the ids of those they continue, and lists the changes, in two jobs. */
public final class LastingIds {
  private static final String IDS = "lasting-ids";
  private static final String MET = "met";

  private LastingIds() {}

  /** The run to continue. No id below {@code nextId} is ever given out again. */
  public record Previous(Profiles profiles, long nextId) implements Serializable {}

  /** {@code idsFile} holds each community's id, by rank. */
  public record Outcome(String idsFile, long nextId, ImmutableMap<String, Long> changes)
      implements Serializable {}

  /** Writes changes.csv into {@code folder}. */
  public static Outcome run(
      Jobs jobs, Network network, Communities communities, Previous previous, Path folder)
      throws IOException {
    Configuration conf = jobs.conf();
    long bytes = network.bytes();
    List<Source> sources = new ArrayList<>();
    IntStream.range(0, network.parts().count())
        .forEach(
            part ->
                sources.add(
                    new NewMembers(network, communities, part, bytes / network.parts().count())));
    StageFiles old = previous.profiles().files();
    old.parts(Profiles.MEMBERS)
        .forEach(name -> sources.add(new OldMembers(new Profiles(old.only(name)))));
    JobOutput met =
        jobs.shuffle("meeting the previous run", sources, jobs.layoutFor(bytes), new Meeting());
    JobOutput matched =
        jobs.shuffle(
            "continuing ids",
            met.spools(conf, MET),
            Layout.ONE_BUCKET,
            new Matching(communities, previous.nextId()));
    matched.keepFile(conf, folder, Profiles.CHANGES_CSV);
    Outcome outcome = matched.notes(conf, SingleTaskQuery.ANSWER, Outcome.class).get(0);
    return new Outcome(new Path(matched.folder(), IDS).toString(), outcome.nextId, outcome.changes);
  }

  private record NewMembers(Network network, Communities communities, int part, long bytes)
      implements Source {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      IntLists ranks = communities.read(task.conf(), network.parts(), part);
      Bytes text = new Bytes();
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> {
            for (int rank : ranks.copy(customer - network.parts().start(part))) {
              HistoryRecords.RunMembership.send(out, text.view(id), -rank);
            }
          });
    }
  }

  private record OldMembers(Profiles part) implements Source {
    @Override
    public long bytes() {
      return part.files().bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes text = new Bytes();
      part.readMembers(
          task.conf(),
          member ->
              HistoryRecords.RunMembership.send(
                  out,
                  text.view((Utf8) member.getCustomer()),
                  Math.toIntExact(member.getCommunity())));
    }
  }

  /** Job 1: brings each customer's old and new communities together, and counts the overlaps. */
  private record Meeting() implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      Bytes id = new Bytes();
      try (Shuffle out = task.spool(MET, Layout.ONE_BUCKET)) {
        while (buckets.next()) {
          TextIndex ids = new TextIndex();
          IntArrayList who = new IntArrayList();
          IntArrayList where = new IntArrayList();
          for (HistoryRecords.RunMembership membership = new HistoryRecords.RunMembership(buckets);
              membership.next(); ) {
            who.add(ids.add(membership.id));
            where.add(membership.community);
          }
          IntLists all = IntLists.of(ids.size(), who, where);
          IntLists olds = all.filter(community -> community > 0);
          IntLists ranks = all.filter(community -> community < 0).map(community -> -community);
          for (int customer = 0; customer < ids.size(); customer++) {
            meet(ids.get(customer, id), olds.copy(customer), ranks.copy(customer), counts, out);
          }
        }
        for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
          HistoryRecords.OverlapCount.send(out, count.getLongKey(), count.getIntValue());
        }
      }
    }

    private static void meet(
        Bytes id, int[] olds, int[] ranks, Long2IntOpenHashMap counts, Shuffle out)
        throws IOException {
      for (int old : olds) {
        counts.addTo((long) old << 32, 1);
        for (int rank : ranks) {
          counts.addTo((long) old << 32 | rank, 1);
        }
      }
      if (olds.length > 0 && ranks.length > 0) {
        HistoryRecords.CustomerHistory.send(out, id, olds, ranks);
      }
    }
  }

  private record Move(long community, int previous, String customer) {}

  /** Job 2: decides which community continues which, in one task. */
  private record Matching(Communities communities, long firstNewId)
      implements SingleTaskQuery<Outcome> {
    @Override
    public Outcome answer(Task task, Buckets buckets) throws IOException {
      buckets.next();
      CommunityMatching matching = match(new HistoryRecords.OverlapCount(buckets));
      Serialized.write(task.conf(), task.file(IDS), matching.ids());
      List<Move> moves = moves(new HistoryRecords.CustomerHistory(buckets), matching);
      Map<String, Long> kinds = new LinkedHashMap<>();
      List.of("birth", "death", "merge", "split").forEach(kind -> kinds.put(kind, 0L));
      kinds.put("move", (long) moves.size());
      try (CsvOutput csv = task.csv(Profiles.CHANGES_CSV)) {
        csv.row("change", "community", "previous", "size", "customer");
        for (CommunityMatching.Change change : matching.changes()) {
          kinds.merge(change.kind(), 1L, Long::sum);
          csv.text(change.kind())
              .text(orEmpty(change.community()))
              .text(orEmpty(change.previous()))
              .number(change.size())
              .text("")
              .endRow();
        }
        for (Move move : moves) {
          csv.text("move")
              .number(move.community)
              .number(move.previous)
              .number(1)
              .text(move.customer)
              .endRow();
        }
      }
      return new Outcome(IDS, matching.nextId(), ImmutableMap.copyOf(kinds));
    }

    private static String orEmpty(long id) {
      return id == 0 ? "" : Long.toString(id);
    }

    private CommunityMatching match(HistoryRecords.OverlapCount overlap) {
      Long2IntOpenHashMap counts =
          new Long2IntOpenHashMap(Ints.saturatedCast(2 * communities.count()));
      while (overlap.next()) {
        counts.addTo(overlap.pair, overlap.count);
      }
      Int2IntMap oldSizes = new Int2IntOpenHashMap();
      List<CommunityMatching.Overlap> overlaps = new ArrayList<>();
      for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
        int old = (int) (count.getLongKey() >> 32);
        if ((int) count.getLongKey() == 0) {
          oldSizes.put(old, count.getIntValue());
        } else {
          overlaps.add(
              new CommunityMatching.Overlap(old, (int) count.getLongKey(), count.getIntValue()));
        }
      }
      int[] newSizes =
          communities.sizes().stream()
              .flatMapToInt(entry -> IntStream.generate(entry::size).limit(entry.count()))
              .toArray();
      return new CommunityMatching(overlaps, oldSizes, newSizes, firstNewId);
    }

    /**
     * A customer moves who leaves one community and joins another, and not in a merge or a split.
     */
    private static List<Move> moves(
        HistoryRecords.CustomerHistory customer, CommunityMatching matching) {
      List<Move> moves = new ArrayList<>();
      while (customer.next()) {
        int[] olds = customer.oldIds;
        int[] ranks = customer.newRanks;
        int[] left =
            Arrays.stream(olds)
                .filter(old -> Arrays.stream(ranks).noneMatch(rank -> matching.explains(old, rank)))
                .toArray();
        int[] joined =
            Arrays.stream(ranks)
                .filter(rank -> Arrays.stream(olds).noneMatch(old -> matching.explains(old, rank)))
                .toArray();
        for (int i = 0; i < Math.min(left.length, joined.length); i++) {
          moves.add(new Move(matching.ids()[joined[i] - 1], left[i], customer.id.toString()));
        }
      }
      moves.sort(
          Comparator.comparingLong(Move::community)
              .thenComparingInt(Move::previous)
              .thenComparing(Move::customer));
      return moves;
    }
  }
}
