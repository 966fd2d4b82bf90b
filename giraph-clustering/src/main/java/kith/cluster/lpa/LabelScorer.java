package kith.cluster.lpa;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import kith.cluster.engine.LabelScores;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/** Finds the heaviest label around one customer after another, within one round. */
final class LabelScorer {
  /** A customer's own label may be among its group's best, and a runner-up is needed too. */
  private static final int LEADERS = 3;

  private final Slice slice;
  private final int[] labels;
  private final GroupTallies tallies;
  private final Groups groups;
  private final IntegerWeights weights;
  private final RoundRules round;
  private final LabelScores ofGroup = new LabelScores();
  private final LabelScores ofCustomer = new LabelScores();
  private final IntArrayList leaders = new IntArrayList();
  private Groups.@Nullable Neighbours neighbours;
  private int loadedGroup = Groups.NONE;
  private long innerWeight;

  private long ranking;
  private int winner;
  private long winningScore;
  private long runnerUpScore;
  private long ownScore;

  LabelScorer(
      WorkerGraph graph, Slice slice, int[] labels, GroupTallies tallies, RoundRules round) {
    this.slice = slice;
    this.labels = labels;
    this.tallies = tallies;
    this.groups = graph.groups();
    this.weights = new IntegerWeights(graph);
    this.round = round;
  }

  /** Customers of one group should come one after another, to share its sums. */
  void score(int index) {
    int own = labels[index];
    ranking = round.ranking(own);
    IntLists edges = slice.neighbours();
    ofCustomer.clear(edges.size(index) + LEADERS + 1);
    ofCustomer.add(own, 0);
    for (int i = edges.start(index), end = edges.end(index); i < end; i++) {
      ofCustomer.add(labels[edges.at(i)], slice.value(i));
    }
    boolean grouped = round.countsGroups() && slice.group(index) != Groups.NONE;
    if (grouped) {
      loadGroup(slice.group(index));
      ofCustomer.add(own, -innerWeight); // The group's sums count this customer too.
      for (int i = 0; i < leaders.size(); i++) {
        ofCustomer.add(leaders.getInt(i), 0);
      }
    }
    winner = own;
    winningScore = ofCustomer.score(0) + (grouped ? ofGroup.get(own) : 0);
    ownScore = winningScore;
    runnerUpScore = 0;
    for (int entry = 1; entry < ofCustomer.size(); entry++) {
      int label = ofCustomer.label(entry);
      long score = ofCustomer.score(entry) + (grouped ? ofGroup.get(label) : 0);
      runnerUpScore = Math.max(runnerUpScore, Math.min(score, winningScore));
      if (beats(score, label, winningScore, winner)) {
        winner = label;
        winningScore = score;
      }
    }
  }

  private boolean beats(long score, int label, long otherScore, int other) {
    return score > otherScore
        || (score == otherScore
            && score > 0
            && RoundRules.rank(ranking, label) > RoundRules.rank(ranking, other));
  }

  private void loadGroup(int group) {
    if (group == loadedGroup) {
      return;
    }
    loadedGroup = group;
    neighbours = neighbours == null ? groups.new Neighbours() : neighbours;
    ofGroup.clear(tallies.entries());
    for (int i = neighbours.load(group) - 1; i >= 0; i--) {
      int other = neighbours.group(i);
      long weight = weights.of(neighbours.probability(other));
      if (weight > 0) {
        tallies.addTo(ofGroup, other, weight);
      }
    }
    innerWeight = weights.of(neighbours.probability(group));
    leaders.clear();
    long lastScore = 0;
    for (int entry = 0; entry < ofGroup.size(); entry++) {
      long score = ofGroup.score(entry);
      if (score < lastScore) {
        continue;
      }
      int place = leaders.size();
      while (place > 0
          && beats(
              score,
              ofGroup.label(entry),
              ofGroup.get(leaders.getInt(place - 1)),
              leaders.getInt(place - 1))) {
        place--;
      }
      leaders.add(place, ofGroup.label(entry));
      if (leaders.size() >= LEADERS) {
        leaders.size(LEADERS);
        lastScore = ofGroup.get(leaders.getInt(LEADERS - 1));
      }
    }
  }

  /** The heaviest label; among equals, the one of the highest rank. */
  int winner() {
    return winner;
  }

  /** Whether the winner is strictly heavier than the customer's own label. */
  boolean gains() {
    return winningScore > ownScore;
  }

  /** How much heavier the winner is than any other label. */
  long lead() {
    return winningScore - runnerUpScore;
  }

  /** Whether another label is as heavy as the winner. */
  boolean isTied() {
    return winningScore == runnerUpScore && winningScore > 0;
  }
}
