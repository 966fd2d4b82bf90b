package kith.mapreduce.graph;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.Seeds;
import kith.core.collect.DisjointSets;
import kith.core.collect.IntLists;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;

/**
 * Brings each connected set of vertices into one bucket, in a few rounds, and hands it over there.
 * It suits graphs whose sets are small. The caller's own job makes the vertices and is round 0.
 *
 * <p>The vertices of a bucket that touch form a fragment. One with no edge that leads outside is
 * whole. Any other moves to the bucket of the vertex on its border that has the least random rank.
 * The fragments around that vertex choose it too, so a clique closes in one round and a chain in
 * O(log n) of them (compare hash-to-min, Rastogi and others, 2013).
 */
public record ConnectedSets(Handler handler, Layout layout, int round) implements Reduction {
  /** The spool of the fragments that are not yet whole, and the count of their vertices. */
  private static final String OPEN = "fragments";

  /** Fragments that fill so few buckets go to one task, which saves the last rounds. */
  private static final int GATHERED_BUCKETS = 6;

  /** What is done with the whole sets. */
  public interface Handler extends Serializable {
    Sink open(Task task, int round) throws IOException;
  }

  /** Takes one task's sets. */
  public interface Sink extends Closeable {
    /** The vertices are by rising number. */
    void take(List<Vertex> set) throws IOException;
  }

  /** Runs the rounds that are left after this one, whose job that was. Returns all their jobs. */
  public List<JobOutput> finish(Jobs jobs, String name, JobOutput own) throws IOException {
    List<JobOutput> rounds = Lists.newArrayList(own);
    for (JobOutput last = own; last.counts().get(OPEN) > 0; rounds.add(last)) {
      List<Spool> open = last.spools(jobs.conf(), OPEN);
      ConnectedSets next = new ConnectedSets(handler, layout, round + rounds.size());
      long bytes = Source.bytesOf(open);
      last =
          bytes > GATHERED_BUCKETS * Layout.bucketBytes(jobs.conf(), bytes)
              ? jobs.shuffle(name, open, layout, next)
              : jobs.shuffle(name, Lists.transform(open, Gathered::new), Layout.ONE_BUCKET, next);
    }
    return rounds;
  }

  /** Sends all of a spool to one bucket. */
  private record Gathered(Spool fragments) implements Source {
    @Override
    public long bytes() {
      return fragments.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      fragments.map(task, new Shuffle(Layout.ONE_BUCKET, (key, block) -> out.forward(0, block)));
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Sorter sorter = new Sorter(task)) {
      while (buckets.next()) {
        List<Vertex> vertices = new ArrayList<>();
        for (Vertex.Travelling arrived = new Vertex.Travelling(buckets); arrived.next(); ) {
          vertices.add(arrived.vertex);
        }
        sorter.take(vertices);
      }
    }
  }

  /** Sorts a task's fragments into those that are whole and those that move on. */
  public final class Sorter implements Closeable {
    private final Task task;
    private final Shuffle open;
    private final Sink sink;

    public Sorter(Task task) throws IOException {
      this.task = task;
      open = task.spool(OPEN, layout);
      sink = handler.open(task, round);
    }

    /** Takes the vertices of one bucket. */
    public void take(List<Vertex> vertices) throws IOException {
      long[] ranks = new long[vertices.size()];
      IntLists fragments = fragments(vertices, ranks);
      for (int root = 0; root < ranks.length; root++) {
        List<Vertex> whole = new ArrayList<>();
        for (int i = fragments.start(root); i < fragments.end(root); i++) {
          if (ranks[root] == Long.MAX_VALUE) {
            whole.add(vertices.get(fragments.at(i)));
          } else {
            Vertex.Travelling.send(
                open, layout.ofHash(Seeds.mix(round, ranks[root])), vertices.get(fragments.at(i)));
          }
        }
        if (!whole.isEmpty()) {
          whole.sort(Comparator.comparingInt(Vertex::number));
          sink.take(whole);
        }
      }
    }

    /**
     * The places of each fragment's vertices, and the least rank on its border, at its root's
     * place.
     */
    private IntLists fragments(List<Vertex> vertices, long[] ranks) {
      Int2IntOpenHashMap places = new Int2IntOpenHashMap(ranks.length);
      places.defaultReturnValue(-1);
      vertices.forEach(vertex -> places.put(vertex.number(), places.size()));
      DisjointSets sets = new DisjointSets(ranks.length);
      Arrays.fill(ranks, Long.MAX_VALUE);
      for (int place = 0; place < ranks.length; place++) {
        for (int neighbour : vertices.get(place).neighbours()) {
          int other = places.get(neighbour);
          if (other >= 0) {
            sets.union(place, other);
          } else {
            ranks[place] =
                Math.min(
                    ranks[place], Math.min(rank(vertices.get(place).number()), rank(neighbour)));
          }
        }
      }
      IntArrayList roots = new IntArrayList(ranks.length);
      for (int place = 0; place < ranks.length; place++) {
        roots.add(sets.find(place));
        ranks[sets.find(place)] = Math.min(ranks[sets.find(place)], ranks[place]);
      }
      return IntLists.positions(ranks.length, roots);
    }

    /** Never the largest long, which marks a fragment without a border. */
    private long rank(int vertex) {
      return Seeds.mix(round, vertex) >> 1;
    }

    @Override
    public void close() throws IOException {
      try (sink;
          open) {
        task.counts().add(OPEN, open.records());
      }
    }
  }
}
