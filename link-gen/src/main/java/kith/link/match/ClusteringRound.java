package kith.link.match;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.Seeds;
import kith.core.collect.DisjointSets;
import kith.core.collect.IntLists;
import kith.link.match.read.RecordFiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;

/**
 * Brings each connected set of scored pairs into one bucket, where it is clustered.
 *
 * <p>The stars of a bucket that touch form a fragment. One with no pair that leads outside is
 * whole, and is clustered at once. Any other moves to the bucket of the record on its border that
 * has the least random rank. The fragments around that record choose it too, so a clique closes in
 * one round and a chain in O(log n) of them (compare hash-to-min, Rastogi and others, 2013).
 */
final class ClusteringRound implements Reduction {
  /** The spool of the fragments that are not yet whole. */
  static final String OPEN = "fragments";

  private static final long serialVersionUID = 1;

  private final PersonWriter.Plan plan;
  private final int number;

  ClusteringRound(PersonWriter.Plan plan, int number) {
    this.plan = plan;
    this.number = number;
  }

  RecordFiles records() {
    return plan.records();
  }

  /** Sends all of a spool to one bucket, which ends the rounds. */
  record Gathered(Spool fragments) implements Source {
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
        sorter.take(Star.Travelling.readAll(buckets));
      }
    }
  }

  /** Sorts a task's fragments into those that are whole and those that move on. */
  final class Sorter implements Closeable {
    private final Task task;
    private final Shuffle open;
    private final PersonWriter persons;

    Sorter(Task task) throws IOException {
      this.task = task;
      open = task.spool(OPEN, records().layout());
      persons = new PersonWriter(task, plan, number);
    }

    void take(List<Star> stars) throws IOException {
      Int2IntOpenHashMap places = new Int2IntOpenHashMap(stars.size());
      places.defaultReturnValue(-1);
      stars.forEach(star -> places.put(star.number(), places.size()));
      DisjointSets sets = new DisjointSets(stars.size());
      long[] ranks = new long[stars.size()];
      Arrays.fill(ranks, Long.MAX_VALUE);
      for (int place = 0; place < stars.size(); place++) {
        for (Star.Ray ray : stars.get(place).rays()) {
          int other = places.get(ray.other());
          if (other >= 0) {
            sets.union(place, other);
          } else {
            ranks[place] =
                Math.min(
                    ranks[place], Math.min(rank(stars.get(place).number()), rank(ray.other())));
          }
        }
      }
      IntArrayList roots = new IntArrayList(stars.size());
      for (int place = 0; place < stars.size(); place++) {
        roots.add(sets.find(place));
        ranks[sets.find(place)] = Math.min(ranks[sets.find(place)], ranks[place]);
      }
      IntLists fragments = IntLists.positions(stars.size(), roots);
      for (int root = 0; root < stars.size(); root++) {
        List<Star> whole = new ArrayList<>();
        for (int i = fragments.start(root); i < fragments.end(root); i++) {
          if (ranks[root] == Long.MAX_VALUE) {
            whole.add(stars.get(fragments.at(i)));
          } else {
            Star.Travelling.send(
                open,
                open.layout().ofHash(Seeds.mix(number, ranks[root])),
                stars.get(fragments.at(i)));
          }
        }
        if (!whole.isEmpty()) {
          persons.cluster(whole);
        }
      }
    }

    /** Never the largest long, which marks a fragment without a border. */
    private long rank(int record) {
      return Seeds.mix(number, record) >> 1;
    }

    @Override
    public void close() throws IOException {
      try (persons;
          open) {
        task.counts().add(OPEN, open.records());
      }
    }
  }
}
