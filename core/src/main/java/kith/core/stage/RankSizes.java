package kith.core.stage;

import java.util.Arrays;
import java.util.List;
import kith.core.network.SizeCount;

/** The size of each community, by its rank. */
public final class RankSizes {
  private final long[] firstRanks;
  private final long[] firstMembers;
  private final List<SizeCount> runs;

  /** {@code runs} are largest first. */
  public RankSizes(List<SizeCount> runs) {
    this.runs = runs;
    firstRanks = new long[runs.size() + 1];
    firstMembers = new long[runs.size() + 1];
    firstRanks[0] = 1;
    for (int run = 0; run < runs.size(); run++) {
      firstRanks[run + 1] = firstRanks[run] + runs.get(run).count();
      firstMembers[run + 1] = firstMembers[run] + runs.get(run).members();
    }
  }

  public int sizeOf(int rank) {
    return runs.get(runOf(rank)).size();
  }

  /** The memberships in all communities of an earlier rank. */
  public long membersBefore(int rank) {
    int run = runOf(rank);
    return firstMembers[run] + (rank - firstRanks[run]) * runs.get(run).size();
  }

  private int runOf(int rank) {
    int found = Arrays.binarySearch(firstRanks, rank);
    return found >= 0 ? found : -found - 2;
  }
}
