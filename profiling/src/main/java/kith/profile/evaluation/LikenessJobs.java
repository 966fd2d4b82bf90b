package kith.profile.evaluation;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.TextIndex;
import kith.core.network.SizeCount;
import kith.core.stage.RankSizes;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import kith.profile.quality.Likeness;
import org.apache.hadoop.conf.Configuration;

/**
 * Measures how alike members are. The first job joins them to their attributes, the second samples
 * each community, and the third compares the sample with every community.
 */
record LikenessJobs(ImmutableList<SizeCount> sizes, Likeness.Sampling sampling)
    implements Serializable {
  private static final String MEMBERS = "described-members";
  private static final String SAMPLE = "sample";
  private static final String NEAREST = "nearest";

  /** The sources send the run's customers and their values, {@link ById}. */
  static Likeness run(Jobs jobs, List<Source> sources, ImmutableList<SizeCount> sizes, long budget)
      throws IOException {
    Configuration conf = jobs.conf();
    LikenessJobs plan = new LikenessJobs(sizes, Likeness.Sampling.of(sizes, budget));
    Layout layout = jobs.layoutFor(Source.bytesOf(sources));
    JobOutput joined =
        jobs.shuffle(
            "describing members", sources, layout, (task, buckets) -> join(task, buckets, layout));
    JobOutput sampled =
        jobs.shuffle("sampling members", joined.spools(conf, MEMBERS), layout, plan::sample);
    List<Source> comparisons = new ArrayList<>();
    sampled
        .spools(conf, MEMBERS)
        .forEach(spool -> comparisons.add(new Comparing(spool, comparisons.size(), sampled)));
    Likeness.Nearest all = new Likeness.Nearest(plan.sampling.size());
    jobs.map("comparing members", comparisons)
        .notes(conf, NEAREST, Likeness.Nearest.class)
        .forEach(all::addAll);
    return all.finish(plan.sampling);
  }

  private static void join(Task task, Buckets buckets, Layout next) throws IOException {
    try (Shuffle out = task.spool(MEMBERS, next)) {
      while (buckets.next()) {
        TextIndex ids = new TextIndex();
        List<int[]> memberships = new ArrayList<>();
        for (ById.Placed placed = new ById.Placed(buckets, ById.Tag.CUSTOMER); placed.next(); ) {
          if (placed.communities.length > 0) {
            ids.add(placed.id);
            memberships.add(placed.communities);
          }
        }
        long[][] values = new long[ids.size()][];
        Arrays.fill(values, LongArrays.EMPTY_ARRAY);
        for (ById.Described described = new ById.Described(buckets); described.next(); ) {
          int member = ids.find(described.id);
          if (member != TextIndex.ABSENT) {
            values[member] = described.values;
          }
        }
        for (int member = 0; member < values.length; member++) {
          for (int community : memberships.get(member)) {
            Travelling.send(
                out,
                new Likeness.Member(
                    community, ids.hash(member), memberships.get(member), values[member]));
          }
        }
      }
    }
  }

  private void sample(Task task, Buckets buckets) throws IOException {
    RankSizes ranks = new RankSizes(sizes);
    List<Likeness.Member> chosen = new ArrayList<>();
    try (Shuffle out = task.spool(MEMBERS, Layout.ONE_BUCKET)) {
      while (buckets.next()) {
        Int2ObjectMap<List<Likeness.Member>> communities = new Int2ObjectOpenHashMap<>();
        for (Travelling arrived = new Travelling(buckets); arrived.next(); ) {
          communities
              .computeIfAbsent(arrived.member.community(), unused -> new ArrayList<>(2))
              .add(arrived.member);
        }
        for (List<Likeness.Member> members : communities.values()) {
          // By hash, so that the first are a random few.
          members.sort(Comparator.comparingLong(Likeness.Member::identity));
          chosen.addAll(sampling.choose(members, ranks.membersBefore(members.get(0).community())));
          for (Likeness.Member member : Iterables.limit(members, sampling.representatives())) {
            Travelling.send(out, member);
          }
        }
      }
    }
    task.note(SAMPLE, chosen.toArray(Likeness.Member[]::new));
  }

  /** A spool has the representatives of one community after another. */
  private record Comparing(Spool representatives, int number, JobOutput sampled) implements Source {
    @Override
    public long bytes() {
      return representatives.bytes();
    }

    @Override
    public void map(Task task, Shuffle unused) throws IOException {
      List<Likeness.Member> sample =
          sampled.notes(task.conf(), SAMPLE, Likeness.Member[].class).stream()
              .flatMap(Arrays::stream)
              .toList();
      Likeness.Nearest nearest = new Likeness.Nearest(sample.size());
      List<Likeness.Member> community = new ArrayList<>();
      try (Spool.Reader in = representatives.open(task.conf())) {
        Travelling next = new Travelling(in.asOneBucket());
        for (boolean more = next.next(); more; community.clear()) {
          do {
            community.add(next.member);
            more = next.next();
          } while (more && next.member.community() == community.get(0).community());
          nearest.compare(sample, community);
        }
      }
      task.note(NEAREST + "-" + number, nearest);
    }
  }

  private static final class Travelling extends WireRecord {
    Likeness.Member member = new Likeness.Member(0, 0, new int[0], new long[0]);

    Travelling(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Likeness.Member member) throws IOException {
      out.to(out.layout().ofNumber(member.community()), OnlyTag.RECORD)
          .putSmall(member.community())
          .putLong(member.identity())
          .putSmalls(member.communities())
          .putLongs(member.values());
    }

    @Override
    protected void read(Unpacker in) {
      member = new Likeness.Member(in.getSmall(), in.getLong(), in.getSmalls(), in.getLongs());
    }
  }
}
