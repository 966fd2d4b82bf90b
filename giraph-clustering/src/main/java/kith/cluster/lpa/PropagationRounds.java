package kith.cluster.lpa;

import java.io.IOException;
import java.util.BitSet;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.GhostUpdate;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/**
 * The rounds of label propagation in one slice. The result is the label of each customer and ghost,
 * by its index.
 *
 * <p>A customer whose label leads by some margin is not looked at again until the moves around it
 * could have used that margin up. Otherwise each move under a big key would wake all its holders.
 */
public final class PropagationRounds implements Phase<int[]> {
  private static final long serialVersionUID = 1;

  private enum Sum {
    TIED,
    CUSTOMERS
  }

  /** Margins are doubles, and rounding must only ever shrink them. */
  private static final double CAUTION = 1 - 1e-6;

  private final Slice slice;
  private final long seed;
  private final int[] labels;
  private final GroupTallies tallies;

  /** For each own customer, its group's drift at which its label may have lost the lead. */
  private final double[] safeUntil;

  private final BitSet waiting;
  private final BitSet settled;

  /** The round that ran last; null before the first. */
  private @Nullable RoundRules round;

  // What all slices said of that round.
  private boolean anyoneWasBusy;
  private double tiedShare;
  private boolean justPlayed;

  /** Null unless the current round is one of {@link Followers}, which takes several supersteps. */
  private @Nullable Phase<Assignments> catchUp;

  PropagationRounds(Slice slice, StartingLabels start, GroupTallies tallies, long seed) {
    this.slice = slice;
    this.seed = seed;
    this.labels = start.labels();
    this.waiting = start.waiting();
    this.settled = start.settled();
    this.tallies = tallies;
    safeUntil = new double[slice.size()];
  }

  @Override
  public Phase<int[]> step(WorkerGraph graph, Mailbox mail) throws IOException {
    if (catchUp != null) {
      catchUp = catchUp.step(graph, mail);
      if (catchUp instanceof Done<Assignments> done) {
        endCatchUp(done.result(), mail);
      }
      return this;
    }
    if (justPlayed) {
      anyoneWasBusy = mail.anyoneWasBusy();
      tiedShare = (double) mail.total(Sum.TIED) / mail.total(Sum.CUSTOMERS);
      justPlayed = false;
    }
    for (GhostUpdate move = new GhostUpdate(mail); move.next(); ) {
      if (round == null) {
        labels[slice.indexOf(move.customer)] = move.label;
      } else {
        relabel(slice.indexOf(move.customer), move.label);
      }
    }
    if (tallies.awaitsRelay()) {
      tallies.relay(graph, mail);
      return this;
    }
    tallies.receive(graph, mail);
    if (round == null) {
      round = RoundRules.first(seed);
    } else if (anyoneWasBusy || round.isLastWithoutGroups()) {
      round = round.next(tiedShare);
    } else if (round.countsGroups()) {
      return new Done<>(labels);
    } else {
      round = round.lastWithoutGroups();
    }
    if (round.isCatchUp()) {
      catchUp = Followers.catchUp(slice, labels, graph, mail);
      return this;
    }
    playRound(graph, mail, round);
    justPlayed = true;
    if (round.countsGroups() || round.isLastWithoutGroups()) {
      tallies.send(slice, labels, mail);
    }
    return this;
  }

  private void endCatchUp(Assignments ofCustomers, Mailbox mail) {
    Assignments moves = new Assignments();
    for (int i = 0; i < ofCustomers.size(); i++) {
      int index = slice.indexOf(ofCustomers.customer(i));
      if (labels[index] != ofCustomers.label(i)) {
        moves.add(index, ofCustomers.label(i));
        safeUntil[index] = 0;
      }
    }
    apply(moves, mail);
    tallies.send(slice, labels, mail);
    mail.stayBusy();
    catchUp = null;
    justPlayed = true;
  }

  /** Whether the last superstep was a round. */
  public boolean hasJustPlayed() {
    return justPlayed;
  }

  /** As they stand after the last round. */
  public int[] labels() {
    return labels;
  }

  private void playRound(WorkerGraph graph, Mailbox mail, RoundRules rules) {

    int tied = 0;

    LabelScorer scorer = new LabelScorer(graph, slice, labels, tallies, rules);
    Assignments moves = new Assignments(); // By index.
    int group = Groups.NONE;
    double drift = 0;
    for (int index = 0; index < slice.size(); index++) {
      if (slice.group(index) != group) {
        group = slice.group(index);
        drift = tallies.drift(graph, group);
      }
      // While groups do not count yet, a grouped customer's scores are only a part of the truth.
      boolean partial = group != Groups.NONE && !rules.countsGroups();
      if (drift < safeUntil[index] * CAUTION || (partial && waiting.get(index))) {
        continue;
      }
      scorer.score(index);

      boolean restless =
          scorer.gains() || (scorer.isTied() && rules.breaksTies() && !settled.get(index));
      boolean moving =
          restless
              && scorer.winner() != labels[index]
              && rules.allows(labels[index], scorer.winner());
      tied += scorer.isTied() && !settled.get(index) ? 1 : 0;
      if (moving) {
        moves.add(index, scorer.winner());
      }
      if (restless || scorer.isUnsure()) {
        mail.stayBusy();
      }
      if (partial || scorer.isUnsure() || (restless && !moving)) {
        safeUntil[index] = 0;
      } else {
        // A twin's opposite move can cancel this one in the tallies, and so hide from the drift.
        double hidden =
            moving && group != Groups.NONE
                ? 2.0 * graph.weights().of(graph.groups().innerProbability(group))
                : 0;
        double lead = scorer.isTied() && !restless ? Double.MIN_NORMAL : scorer.lead() * CAUTION;
        safeUntil[index] = drift + lead - hidden;
      }
    }
    mail.add(Sum.TIED, tied);

    mail.add(Sum.CUSTOMERS, (long) slice.size() - settled.cardinality());
    apply(moves, mail);
  }

  private void apply(Assignments moves, Mailbox mail) {
    for (int i = 0; i < moves.size(); i++) {
      int index = moves.customer(i);
      int label = moves.label(i);

      slice.publish(mail, index, label);
      relabel(index, label);
    }
  }

  private void relabel(int index, int label) {
    labels[index] = label;
    IntLists edges = slice.neighbours();
    for (int i = edges.start(index), end = edges.end(index); i < end; i++) {
      if (edges.at(i) < safeUntil.length) {
        safeUntil[edges.at(i)] -= 2.0 * slice.value(i);
      }
    }
  }
}
