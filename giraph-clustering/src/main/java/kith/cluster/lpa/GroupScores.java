package kith.cluster.lpa;

import com.google.common.math.LongMath;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.TallySum;
import kith.core.network.Groups;

/** What big keys give each label around one group after another, within one round. */
final class GroupScores {
  /** A customer's own label may be among its group's best, and a runner-up is needed too. */
  private static final int LEADERS = 3;

  private final Cells.Weigher weigher;
  private final TallySum sum;
  private final long ranking;

  /** The heaviest labels, as entries of the sum. */
  private final int[] leaders = new int[LEADERS];

  private int leaderCount;
  private int loaded = Groups.NONE;
  private long innerWeight;

  /** With {@code whole} it visits all labels, even of a wide cell. */
  GroupScores(WorkerGraph graph, GroupTallies tallies, RoundRules round, boolean whole) {
    this.weigher = graph.cells().get().new Weigher(0, whole);
    this.sum = tallies.newSum();
    this.ranking = round.sharedRanking();
  }

  void load(int group) {
    if (group == loaded) {
      return;
    }
    loaded = group;
    sum.clear();
    innerWeight = weigher.addGroup(sum, group);
    leaderCount = 0;
    for (int entry = 0; entry < sum.listed().size(); entry++) {
      int place = leaderCount;
      for (; place > 0 && outranks(entry, leaders[place - 1]); place--) {
        leaders[Math.min(place, LEADERS - 1)] = leaders[place - 1];
      }
      if (place < LEADERS) {
        leaders[place] = entry;
        leaderCount = Math.min(LEADERS, leaderCount + 1);
      }
    }
  }

  private boolean outranks(int entry, int other) {
    LabelScores listed = sum.listed();
    return RoundRules.beats(
        ranking,
        listed.score(entry),
        listed.label(entry),
        listed.score(other),
        listed.label(other));
  }

  void addLeadersTo(LabelScores scores) {
    for (int i = 0; i < leaderCount && sum.listed().score(leaders[i]) > 0; i++) {
      scores.add(sum.listed().label(leaders[i]), 0);
    }
  }

  long weightOf(int label) {
    return sum.weightOf(label);
  }

  /** What a member's own label counts in the sum. */
  long innerWeight() {
    return innerWeight;
  }

  /** The most that a label weighs which is no leader; 0 if none can pass the leaders. */
  long mostOfTheRest() {
    long last = leaderCount < LEADERS ? 0 : sum.listed().score(leaders[LEADERS - 1]);
    return sum.isWhole() ? 0 : LongMath.saturatedAdd(Math.max(0, last), sum.slack());
  }
}
