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
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.avro.KnownCase;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.Serialized;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Gives communities the ids of those they continue, and lists the changes, in three jobs. */
public final class LastingIds {
  private static final String IDS = "lasting-ids";
  private static final String MATCHING = "matching";
  private static final String OVERLAPS = "overlaps";
  private static final String HISTORIES = "histories";
  private static final String CHANGES = "changed";

  private LastingIds() {}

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
        .forEach(part -> sources.add(new NewMembers(network, communities, part)));
    StageFiles old = previous.profiles().files();
    old.parts(Profiles.MEMBERS)
        .forEach(name -> sources.add(new OldMembers(new Profiles(old.only(name)))));
    old.parts(Profiles.CASES).forEach(name -> sources.add(new OldCases(old.only(name))));
    JobOutput met =
        jobs.shuffle(
            "meeting the previous run",
            sources,
            jobs.layoutFor(bytes),
            new Meeting(previous.has(Profiles.CASES)));
    JobOutput matched =
        jobs.shuffle(
            "continuing ids",
            met.spools(conf, OVERLAPS),
            Layout.ONE_BUCKET,
            new Matching(communities, previous.nextId()));
    List<Source> changed = new ArrayList<>(matched.spools(conf, CHANGES));
    met.spools(conf, HISTORIES)
        .forEach(
            spool ->
                changed.add(
                    new ChangesJob.OfCustomers(
                        spool, new Path(matched.folder(), MATCHING).toString())));
    JobOutput listed =
        jobs.shuffle("listing changes", changed, ChangesJob.LAYOUT, new ChangesJob());
    listed.keepFile(conf, folder, Profiles.CHANGES_CSV);
    listed.keep(conf, folder, Profiles.CHANGES);
    return new Outcome(
        new Path(matched.folder(), IDS).toString(),
        matched.notes(conf, SingleTaskQuery.ANSWER, Long.class).get(0),
        listed.notes(conf, SingleTaskQuery.ANSWER, ChangesJob.Counts.class).get(0).byKind());
  }

  private record NewMembers(Network network, Communities communities, int part)
      implements PartSource {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      IntLists ranks = communities.read(task.conf(), network.parts(), part);
      BitSet flags = network.readFlags(task.conf(), part);
      Bytes text = new Bytes();
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> {
            if (flags.get(customer - network.parts().start(part))) {
              HistoryRecords.RunMembership.send(out, text.view(id), HistoryRecords.CASE);
            }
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
          member -> {
            text.view((Utf8) member.getCustomer());
            HistoryRecords.RunMembership.send(out, text, Math.toIntExact(member.getCommunity()));
            if (member.getFlagged()) {
              HistoryRecords.RunMembership.send(out, text, HistoryRecords.OLD_CASE);
            }
          });
    }
  }

  private record OldCases(StageFiles file) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes text = new Bytes();
      file.readAll(
          task.conf(),
          Profiles.CASES,
          new KnownCase(),
          known ->
              HistoryRecords.RunMembership.send(
                  out, text.view((Utf8) known.getCustomer()), HistoryRecords.OLD_CASE));
    }
  }

  /**
   * Job 1: brings each customer's old and new communities together, and counts the overlaps.
   *
   * @param knowsAllCases whether the previous run stored its cases. If not, only its members' flags
   *     are known.
   */
  private record Meeting(boolean knowsAllCases) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      Bytes id = new Bytes();
      try (Shuffle out = task.spool(HISTORIES, Layout.ONE_BUCKET);
          Shuffle overlaps = task.spool(OVERLAPS, Layout.ONE_BUCKET)) {
        while (buckets.next()) {
          TextIndex ids = new TextIndex();
          IntArrayList who = new IntArrayList();
          IntArrayList where = new IntArrayList();
          BitSet cases = new BitSet();
          BitSet oldCases = new BitSet();
          for (HistoryRecords.RunMembership membership = new HistoryRecords.RunMembership(buckets);
              membership.next(); ) {
            int customer = ids.add(membership.id);
            if (membership.community == HistoryRecords.CASE
                || membership.community == HistoryRecords.OLD_CASE) {
              (membership.community == HistoryRecords.CASE ? cases : oldCases).set(customer);
            } else {
              who.add(customer);
              where.add(membership.community);
            }
          }
          IntLists all = IntLists.of(ids.size(), who, where);
          IntLists olds = all.filter(community -> community > 0);
          IntLists ranks = all.filter(community -> community < 0).map(community -> -community);
          for (int customer = 0; customer < ids.size(); customer++) {
            count(olds.copy(customer), ranks.copy(customer), counts);
            boolean isNewCase =
                cases.get(customer)
                    && !oldCases.get(customer)
                    && (knowsAllCases || all.size(customer) > 0);
            HistoryRecords.CustomerHistory.send(
                out, ids.get(customer, id), olds.copy(customer), ranks.copy(customer), isNewCase);
          }
        }
        for (Long2IntMap.Entry count : counts.long2IntEntrySet()) {
          HistoryRecords.OverlapCount.send(overlaps, count.getLongKey(), count.getIntValue());
        }
      }
    }

    private static void count(int[] olds, int[] ranks, Long2IntOpenHashMap counts) {
      for (int old : olds) {
        counts.addTo((long) old << 32, 1);
        for (int rank : ranks) {
          counts.addTo((long) old << 32 | rank, 1);
        }
      }
    }
  }

  /** Job 2: decides which community continues which, in one task. It answers with the next id. */
  private record Matching(Communities communities, long firstNewId)
      implements SingleTaskQuery<Long> {
    @Override
    public Long answer(Task task, Buckets buckets) throws IOException {
      buckets.next();
      CommunityMatching matching = match(new HistoryRecords.OverlapCount(buckets));
      Serialized.write(task.conf(), task.file(IDS), matching.ids());
      Serialized.write(task.conf(), task.file(MATCHING), matching);
      try (Shuffle out = task.spool(CHANGES, ChangesJob.LAYOUT)) {
        for (Change change : matching.changes()) {
          change.send(out);
        }
      }
      return matching.nextId();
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
  }
}
