package kith.cluster.lpa;

import java.util.Arrays;
import java.util.BitSet;
import kith.cluster.components.Components;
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
 * The rounds of label propagation in one slice, one a superstep. The result is the label of each
 * customer and ghost, by its index.
 *
 * <p>A customer whose label leads by some margin is not looked at again until the moves around it
 * could have used that margin up. Otherwise each move under a big key would wake all its holders.
 */
final class PropagationRounds implements Phase<int[]> {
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

  /** Customers who start on their group's label, and wait until groups count. */
  private final BitSet withGroup = new BitSet();

  /** The round that ran last; null before the first. */
  private @Nullable RoundRules round;

  private boolean started;

  /** Customers without ordinary edges share a label in every stable state, so they start on one. */
  PropagationRounds(WorkerGraph graph, Slice slice, long seed, Mailbox mail) {
    this.slice = slice;
    this.seed = seed;
    labels = new int[slice.sizeWithGhosts()];
    Arrays.setAll(labels, slice::customer);
    tallies = new GroupTallies(graph.groups());
    safeUntil = new double[slice.size()];
    for (int index = 0; index < slice.size(); index++) {
      if (slice.group(index) != Groups.NONE && slice.neighbours().size(index) == 0) {
        labels[index] = labelOf(slice.group(index));
        withGroup.set(index);
        tallies.change(slice.group(index), labels[index], 1);
      }
    }
    tallies.send(mail);
  }

  private static int labelOf(int group) {
    return Components.NO_CLASS - 1 - group;
  }

  @Override
  public Phase<int[]> step(WorkerGraph graph, Mailbox mail) {
    tallies.receive(mail, graph.groups());
    for (GhostUpdate move = new GhostUpdate(mail); move.next(); ) {
      relabel(slice.indexOf(move.customer), move.label);
    }
    if (!started) {
      joinOverwhelmingGroups(graph, mail);
      started = true;
    } else if (round == null) {
      playRound(graph, mail, RoundRules.first(seed));
    } else if (mail.anyoneWasBusy()) {
      playRound(graph, mail, round.next((double) mail.total(Sum.TIED) / mail.total(Sum.CUSTOMERS)));
    } else if (!round.countsGroups()) {
      playRound(graph, mail, round.withGroups());
    } else {
      return new Done<>(labels);
    }
    tallies.send(mail);
    return this;
  }

  /** A customer whom its twins outweigh, whatever its other neighbours do, starts with them. */
  private void joinOverwhelmingGroups(WorkerGraph graph, Mailbox mail) {
    IntegerWeights weights = new IntegerWeights(graph);
    IntLists edges = slice.neighbours();
    for (int index = 0; index < slice.size(); index++) {
      int group = slice.group(index);
      if (group == Groups.NONE || edges.size(index) == 0) {
        continue;
      }
      long pull =
          tallies.count(group, labelOf(group)) * weights.of(graph.groups().innerProbability(group));
      for (int i = edges.start(index); i < edges.end(index); i++) {
        pull -= slice.value(i);
      }
      if (pull > 0) {
        labels[index] = labelOf(group);
        withGroup.set(index);
        slice.publish(mail, index, labels[index]);
      }
      tallies.change(group, labels[index], 1);
    }
  }

  private void playRound(WorkerGraph graph, Mailbox mail, RoundRules rules) {
    round = rules;
    int tied = 0;
    LabelScorer scorer = new LabelScorer(graph, slice, labels, tallies, rules);
    IntegerWeights weights = new IntegerWeights(graph);
    Assignments moves = new Assignments(); // By index.
    int group = Groups.NONE;
    double drift = 0;
    for (int index = 0; index < slice.size(); index++) {
      if (slice.group(index) != group) {
        group = slice.group(index);
        drift = tallies.drift(graph.groups(), weights, group);
      }
      // While groups do not count yet, a grouped customer's scores are only a part of the truth.
      boolean partial = group != Groups.NONE && !rules.countsGroups();
      if (drift < safeUntil[index] * CAUTION || (partial && withGroup.get(index))) {
        continue;
      }
      scorer.score(index);
      boolean restless = scorer.gains() || (scorer.isTied() && rules.breaksTies());
      boolean moving =
          restless
              && scorer.winner() != labels[index]
              && rules.allows(labels[index], scorer.winner());
      tied += scorer.isTied() ? 1 : 0;
      if (moving) {
        moves.add(index, scorer.winner());
      }
      if (restless) {
        mail.stayBusy();
      }
      if (partial || (restless && !moving)) {
        safeUntil[index] = 0;
      } else {
        // A twin's opposite move can cancel this one in the tallies, and so hide from the drift.
        double hidden =
            moving && group != Groups.NONE
                ? 2.0 * weights.of(graph.groups().innerProbability(group))
                : 0;
        double lead = scorer.isTied() && !restless ? Double.MIN_NORMAL : scorer.lead() * CAUTION;
        safeUntil[index] = drift + lead - hidden;
      }
    }
    mail.add(Sum.TIED, tied);
    mail.add(Sum.CUSTOMERS, slice.size());
    apply(moves, mail);
  }

  private void apply(Assignments moves, Mailbox mail) {
    for (int i = 0; i < moves.size(); i++) {
      int index = moves.customer(i);
      int label = moves.label(i);
      if (slice.group(index) != Groups.NONE) {
        tallies.change(slice.group(index), labels[index], -1);
        tallies.change(slice.group(index), label, 1);
      }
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
