package kith.profile.history;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.ImmutableLongArray;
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
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Gives communities the ids of those they continue, and lists the changes, in these jobs:
 *
 * <ol>
 *   <li>each customer's old and new communities meet;
 *   <li>{@link OverlapsJob} sums what each two communities share;
 *   <li>the rounds of {@link CommunityMatching} decide which continues which;
 *   <li>{@link NumberingJob} gives out the ids;
 *   <li>{@link CustomerChanges} finds who has moved, and {@link ChangeWriter} sorts all changes.
 * </ol>
 */
public final class LastingIds {
  private static final String HISTORIES = "histories";

  /** About what a community takes in the jobs that handle them as wholes. */
  private static final int COMMUNITY_BYTES = 40;

  private LastingIds() {}

  public record Outcome(CommunityIds ids, long nextId, ImmutableMap<String, Long> changes)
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
    Layout layout = jobs.layoutFor(communities.count() * COMMUNITY_BYTES);
    JobOutput met =
        jobs.shuffle(
            "meeting the previous run",
            sources,
            jobs.layoutFor(bytes),
            new Meeting(previous.has(Profiles.CASES), layout));
    JobOutput summed =
        jobs.shuffle(
            "summing overlaps",
            met.spools(conf, OverlapsJob.INPUT),
            layout,
            new OverlapsJob(communities, layout));

    RankRanges ranges = new RankRanges(Math.toIntExact(communities.count()), layout.reducers());
    ConnectedSets sets = new ConnectedSets(new CommunityMatching(ranges), layout, 0);
    String name = "continuing ids";
    List<JobOutput> rounds =
        sets.finish(
            jobs,
            name,
            jobs.shuffle(
                name,
                summed.spools(conf, OverlapsJob.OUTPUT),
                layout,
                new CommunityMatching.Start(sets)));
    ImmutableLongArray firstNewIds = firstNewIds(rounds, ranges, previous.nextId());
    JobOutput numbered =
        jobs.shuffle(
            "giving out ids",
            JobOutput.spools(conf, rounds, NumberingJob.INPUT),
            ranges.layout(),
            new NumberingJob(communities, ranges, firstNewIds));
    CommunityIds ids =
        new CommunityIds(
            numbered.files(conf, NumberingJob.IDS).stream()
                .map(file -> file.getPath().toString())
                .collect(toImmutableList()),
            ranges.width());

    List<Source> histories = new ArrayList<>();
    met.spools(conf, HISTORIES)
        .forEach(
            spool -> histories.add(new CustomerChanges(spool, histories.size(), ids, numbered)));
    List<JobOutput> changes = List.of(summed, numbered, jobs.map("finding who moved", histories));
    return new Outcome(
        ids, firstNewIds.get(ranges.reducers()), ChangeWriter.run(jobs, changes, folder));
  }

  /** New ids go by rank. The last entry is the first id that is left. */
  private static ImmutableLongArray firstNewIds(
      List<JobOutput> rounds, RankRanges ranges, long first) {
    long[] ids = new long[ranges.reducers() + 1];
    ids[0] = first;
    for (int reducer = 0; reducer < ranges.reducers(); reducer++) {
      ids[reducer + 1] = ids[reducer] + ranges.size(reducer);
      for (JobOutput round : rounds) {
        ids[reducer + 1] -= round.counts().get(CommunityMatching.CONTINUED + reducer);
      }
    }
    return ImmutableLongArray.copyOf(ids);
  }

  private record NewMembers(Network network, Communities communities, int part)
      implements PartSource {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      IntLists ranks = communities.read(task.conf(), network.parts(), part);
      BitSet flags = network.readFlags(task.conf(), part);
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> {
            if (flags.get(customer - network.parts().start(part))) {
              HistoryRecords.RunMembership.send(out, id, HistoryRecords.CASE);
            }
            for (int rank : ranks.copy(customer - network.parts().start(part))) {
              HistoryRecords.RunMembership.send(out, id, -rank);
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
   * Brings each customer's old and new communities together, and counts the overlaps.
   *
   * @param knowsAllCases whether the previous run stored its cases. If not, only its members' flags
   *     are known.
   */
  private record Meeting(boolean knowsAllCases, Layout next) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      Bytes id = new Bytes();
      try (Shuffle out = task.spool(HISTORIES, Layout.ONE_BUCKET);
          Shuffle overlaps = task.spool(OverlapsJob.INPUT, next)) {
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
}
