package kith.profile.gather;

import com.google.common.math.IntMath;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import kith.core.network.Parts;
import kith.core.network.SizeCount;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.mapreduce.block.Layout;

/**
 * Cuts the communities, largest first, into runs of about equal membership, and deals the runs to
 * the reducers. A run's rows are one stretch of the final files.
 */
public record CommunityBuckets(Parts runs, Layout layout) implements Serializable {
  private static final int RUNS_PER_REDUCER = 8;

  /** About what a member takes in the shuffle, without its edges. */
  private static final int MEMBER_BYTES = 20;

  public static CommunityBuckets of(
      Network network, Communities communities, int reducers, long bucketBytes) {
    long edgeBytes =
        network.files().parts(Network.EDGES).stream().mapToLong(network.files()::sizeOf).sum();
    long wanted =
        Math.min(
            bucketBytes / (MEMBER_BYTES + edgeBytes / Math.max(1, communities.memberships())),
            Math.max(5_000, communities.memberships() / reducers / RUNS_PER_REDUCER));
    List<Integer> lengths = new ArrayList<>();
    int length = 0;
    long members = 0;
    for (SizeCount entry : communities.sizes()) {
      for (int i = 0; i < entry.count(); i++) {
        length++;
        members += entry.size();
        if (members >= wanted) {
          lengths.add(length);
          length = 0;
          members = 0;
        }
      }
    }
    lengths.add(length);
    return new CommunityBuckets(
        new Parts(lengths),
        new Layout(reducers, IntMath.divide(lengths.size(), reducers, RoundingMode.UP)));
  }

  int bucketOf(int community) {
    int run = runs.of(community - 1);
    int turn = run / layout.reducers();
    return seat(turn, run % layout.reducers()) * layout.bucketsPerReducer() + turn;
  }

  /** The run that a bucket holds. Its communities are numbered from {@code runs.start(run) + 1}. */
  public int runOf(int bucket) {
    int turn = bucket % layout.bucketsPerReducer();
    return turn * layout.reducers() + seat(turn, bucket / layout.bucketsPerReducer());
  }

  /** Dealing back and forth evens out work that falls from run to run. */
  private int seat(int turn, int place) {
    return turn % 2 == 0 ? place : layout.reducers() - 1 - place;
  }
}
