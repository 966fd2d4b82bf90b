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
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.JobOutput;
import kith.core.job.Jobs;
import kith.core.job.Layout;
import kith.core.job.Packer;
import kith.core.job.Question;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.network.Communities;
import kith.core.network.IntLists;
import kith.core.network.Network;
import kith.core.network.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.Serialized;
import kith.core.storage.StageFiles;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Gives communities the ids of those they continue, and lists the changes, in two jobs. */
public final class Continuity {
  private static final String IDS = "lasting-ids";
  private static final String MET = "met";
  private static final Layout ONE_BUCKET = new Layout(1, 1);

  /** In the first job: id, and a community's old id or, negated, its new rank. */
  private static final int MEMBERSHIP = 0;

  /** In the second: old id, new rank or 0 for the old community's size, count. */
  private static final int COUNT = 0;

  /** In the second: id, then its old and its new communities, each list after its length. */
  private static final int CUSTOMER = 1;

  private Continuity() {}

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
            ONE_BUCKET,
            new Matching(communities, previous.nextId()));
    matched.keepFile(conf, folder, Profiles.CHANGES_CSV);
    Outcome outcome = matched.notes(conf, Question.ANSWER, Outcome.class).get(0);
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
              out.by(text.view(id), MEMBERSHIP).putInt(-rank);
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
              out.by(text.view((Utf8) member.getCustomer()), MEMBERSHIP)
                  .putInt(Math.toIntExact(member.getCommunity())));
    }
  }

  private record Meeting() implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      Bytes id = new Bytes();
      try (Shuffle out = task.spool(MET, ONE_BUCKET)) {
        while (buckets.next()) {
          TextIndex ids = new TextIndex();
          IntArrayList who = new IntArrayList();
          IntArrayList where = new IntArrayList();
          for (Unpacker in = buckets.records(MEMBERSHIP); in.hasNext(); ) {
            who.add(ids.add(in.getText(id)));
            where.add(in.getInt());
          }
          IntLists all = IntLists.of(ids.size(), who, where);
          IntLists olds = all.filter(community -> community > 0);
          IntLists ranks = all.filter(community -> community < 0).map(community -> -community);
          for (int customer = 0; customer < ids.size(); customer++) {
            meet(ids.get(customer, id), olds.copy(customer), ranks.copy(customer), counts, out);
          }
        }
        for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
          out.to(0, COUNT).putLong(count.getLongKey()).putSmall(count.getIntValue());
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
        Packer record = out.to(0, CUSTOMER).putText(id);
        for (int[] list : List.of(olds, ranks)) {
          record.putSmall(list.length);
          Arrays.stream(list).sorted().forEach(record::putSmall);
        }
      }
    }
  }

  private record Move(long community, int previous, String customer) {}

  private record Matching(Communities communities, long firstNewId) implements Question<Outcome> {
    @Override
    public Outcome answer(Task task, Buckets buckets) throws IOException {
      buckets.next();
      Succession succession = match(buckets.records(COUNT));
      Serialized.write(task.conf(), task.file(IDS), succession.ids());
      List<Move> moves = moves(buckets.records(CUSTOMER), succession);
      Map<String, Long> kinds = new LinkedHashMap<>();
      List.of("birth", "death", "merge", "split").forEach(kind -> kinds.put(kind, 0L));
      kinds.put("move", (long) moves.size());
      try (CsvOutput csv = task.csv(Profiles.CHANGES_CSV)) {
        csv.row("change", "community", "previous", "size", "customer");
        for (Succession.Change change : succession.changes()) {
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
      return new Outcome(IDS, succession.nextId(), ImmutableMap.copyOf(kinds));
    }

    private static String orEmpty(long id) {
      return id == 0 ? "" : Long.toString(id);
    }

    private Succession match(Unpacker in) throws IOException {
      Long2IntOpenHashMap counts =
          new Long2IntOpenHashMap(Ints.saturatedCast(2 * communities.count()));
      while (in.hasNext()) {
        counts.addTo(in.getLong(), in.getSmall());
      }
      Int2IntMap oldSizes = new Int2IntOpenHashMap();
      List<Succession.Overlap> overlaps = new ArrayList<>();
      for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
        int old = (int) (count.getLongKey() >> 32);
        if ((int) count.getLongKey() == 0) {
          oldSizes.put(old, count.getIntValue());
        } else {
          overlaps.add(new Succession.Overlap(old, (int) count.getLongKey(), count.getIntValue()));
        }
      }
      int[] newSizes =
          communities.sizes().stream()
              .flatMapToInt(entry -> IntStream.generate(entry::size).limit(entry.count()))
              .toArray();
      return new Succession(overlaps, oldSizes, newSizes, firstNewId);
    }

    /**
     * A customer moves who leaves one community and joins another, and not in a merge or a split.
     */
    private static List<Move> moves(Unpacker in, Succession succession) throws IOException {
      List<Move> moves = new ArrayList<>();
      Bytes id = new Bytes();
      while (in.hasNext()) {
        in.getText(id);
        int[] olds = IntStream.range(0, in.getSmall()).map(unused -> in.getSmall()).toArray();
        int[] ranks = IntStream.range(0, in.getSmall()).map(unused -> in.getSmall()).toArray();
        int[] left =
            Arrays.stream(olds)
                .filter(
                    old -> Arrays.stream(ranks).noneMatch(rank -> succession.explains(old, rank)))
                .toArray();
        int[] joined =
            Arrays.stream(ranks)
                .filter(
                    rank -> Arrays.stream(olds).noneMatch(old -> succession.explains(old, rank)))
                .toArray();
        for (int i = 0; i < Math.min(left.length, joined.length); i++) {
          moves.add(new Move(succession.ids()[joined[i] - 1], left[i], id.toString()));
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
