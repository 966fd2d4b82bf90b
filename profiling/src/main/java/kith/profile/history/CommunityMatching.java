package kith.profile.history;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.graph.Vertex;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Decides the {@link Fate}s within each connected set of qualifying overlaps.
 *
 * <p>An old community is the vertex of its id, and carries its overlaps. A new one is that of its
 * negated rank.
 */
record CommunityMatching(RankRanges ranges) implements ConnectedSets.Handler {
  /**
   * Followed by a reducer of {@link NumberingJob}: how many of its communities continue an old one.
   */
  static final String CONTINUED = "continued/";

  /** Round 0: each new community meets the old ones that it overlaps. */
  record Start(ConnectedSets sets) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      try (ConnectedSets.Sorter sorter = sets.new Sorter(task)) {
        while (buckets.next()) {
          List<Vertex> vertices = new ArrayList<>();
          ListMultimap<Integer, Integer> oldsOfRank = ArrayListMultimap.create(0, 1);
          for (HistoryRecords.OldCommunity old = new HistoryRecords.OldCommunity(buckets);
              old.next(); ) {
            oldsOfRank.put(old.rank, old.id);
            if (old.overlaps.length() > 0) {
              byte[] payload = old.overlaps.copy();
              vertices.add(
                  new Vertex(
                      old.id,
                      overlapsIn(payload).stream().mapToInt(overlap -> -overlap.rank()).toArray(),
                      payload));
            }
          }
          oldsOfRank
              .asMap()
              .forEach(
                  (rank, olds) -> vertices.add(new Vertex(-rank, Ints.toArray(olds), new byte[0])));
          sorter.take(vertices);
        }
      }
    }
  }

  private static List<Overlap> overlapsIn(byte[] payload) {
    List<Overlap> overlaps = new ArrayList<>(1);
    for (Unpacker in = Unpacker.of(List.of(payload)); in.hasNext(); ) {
      overlaps.add(Overlap.read(in));
    }
    return overlaps;
  }

  @Override
  public ConnectedSets.Sink open(Task task, int round) throws IOException {
    Shuffle out = task.spool(NumberingJob.INPUT, ranges.layout());

    long[] continued = new long[ranges.layout().reducers()];
    return new ConnectedSets.Sink() {
      @Override
      public void take(List<Vertex> set) throws IOException {
        List<Overlap> overlaps = new ArrayList<>(1);
        set.forEach(vertex -> overlaps.addAll(overlapsIn(vertex.payload())));
        Fate.decide(
            overlaps,
            (fate, overlap) -> {
              HistoryRecords.Decided.send(out, ranges, fate, overlap);
              continued[ranges.reducerOf(overlap.rank())] += fate == Fate.CONTINUES ? 1 : 0;
            });
      }

      @Override
      public void close() throws IOException {
        try (out) {
          for (int reducer = 0; reducer < continued.length; reducer++) {
            task.counts().add(CONTINUED + reducer, continued[reducer]);
          }
        }
      }
    };
  }
}
