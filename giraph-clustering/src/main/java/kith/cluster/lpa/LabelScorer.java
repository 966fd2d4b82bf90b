package kith.cluster.lpa;

import it.unimi.dsi.fastutil.ints.IntArrays;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.LabelScores;
import kith.core.network.Groups;

/** Finds the heaviest label around one customer after another, within one round. */
final class LabelScorer {

  private final Slice slice;
  private final int[] labels;
  private final RoundRules round;
  private final GroupScores quick;
  private final GroupScores whole;
  private final LabelScores ofCustomer = new LabelScores();

  private int[] around = {};
  private int winner;
  private long winningScore;
  private long runnerUpScore;
  private long ownScore;
  private long mostUnseen;
  private boolean unsure;

  LabelScorer(
      WorkerGraph graph, Slice slice, int[] labels, GroupTallies tallies, RoundRules round) {
    this.slice = slice;
    this.labels = labels;
    this.round = round;
    quick = new GroupScores(graph, tallies, round, false);
    whole = new GroupScores(graph, tallies, round, true);
  }

  /** Customers of one group should come one after another, to share its sums. */
  void score(int index) {
    weigh(index, quick);
    if (unsure && !round.mayOverlookLabels()) {
      weigh(index, whole);
    }
  }

  private void weigh(int index, GroupScores ofGroup) {
    int own = labels[index];
    long ranking = round.ranking(own);
    ofCustomer.clear();
    ofCustomer.add(own, 0);
    addEdges(index);
    boolean grouped = round.countsGroups() && slice.group(index) != Groups.NONE;
    if (grouped) {

      ofGroup.load(slice.group(index));
      ofCustomer.add(own, -ofGroup.innerWeight()); // The group's sums count this customer too.
      ofGroup.addLeadersTo(ofCustomer);
    }
    winner = own;
    winningScore = ofCustomer.score(0) + (grouped ? ofGroup.weightOf(own) : 0);
    ownScore = winningScore;
    runnerUpScore = 0;
    for (int entry = 1; entry < ofCustomer.size(); entry++) {
      int label = ofCustomer.label(entry);
      long score = ofCustomer.score(entry) + (grouped ? ofGroup.weightOf(label) : 0);
      runnerUpScore = Math.max(runnerUpScore, Math.min(score, winningScore));
      if (RoundRules.beats(ranking, score, label, winningScore, winner)) {
        winner = label;
        winningScore = score;
      }
    }
    mostUnseen = grouped ? ofGroup.mostOfTheRest() : 0;
    unsure = mostUnseen > 0 && mostUnseen >= winningScore;
  }

  private void addEdges(int index) {
    int start = slice.neighbours().start(index);
    int count = slice.neighbours().end(index) - start;
    around = IntArrays.grow(around, count, 0);
    slice.neighbours().gather(index, labels, around);
    ofCustomer.addAll(around, count, slice.values(), start, 0);
  }

  /** Whether a label that was not looked at may be as heavy as the winner. */
  boolean isUnsure() {
    return unsure;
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
    return winningScore - Math.max(runnerUpScore, mostUnseen);
  }

  /** Whether another label is as heavy as the winner. */
  boolean isTied() {
    return winningScore == runnerUpScore && winningScore > 0;
  }
}
