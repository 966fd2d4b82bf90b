package kith.cluster.attributes;

import kith.cluster.engine.Assignments;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.Seeds;

/**
 * The rounds of one {@link Pass} in one slice. Each pass but the first begins by dissolving the
 * communities that chance explains. Customers then move, round by round, until few do.
 */
final class PassRounds implements Phase<LabelState> {
  private static final long serialVersionUID = 1;

  /** A pass ends early when two rounds move no more than one in so many customers. */
  private static final int QUIET = 1000;

  private enum Sum {
    MOVES
  }

  /** The supersteps of a pass. The first three happen once, and the last two then take turns. */
  private enum Step {
    COUNT_LINKS,
    TEST_SIGNIFICANCE,
    EVICT,
    TALLY,
    MOVE
  }

  private final PropagationSettings settings;
  private final SliceAttributes customers;
  private final Pass pass;
  private final LabelState state;
  private Step next;
  private int round;
  private long lastMoves;
  private long movesBefore;

  PassRounds(
      PropagationSettings settings,
      SliceAttributes customers,
      Pass pass,
      Assignments first,
      WorkerGraph graph,
      Mailbox mail) {
    this.settings = settings;
    this.customers = customers;
    this.pass = pass;
    state = new LabelState(customers);
    Assignments byIndex = new Assignments();
    for (int i = 0; i < first.size(); i++) {
      byIndex.add(customers.slice().indexOf(first.customer(i)), first.label(i));
    }
    state.move(graph, mail, byIndex);
    next = pass == Pass.FORMING ? Step.TALLY : Step.COUNT_LINKS;
  }

  @Override
  public Phase<LabelState> step(WorkerGraph graph, Mailbox mail) {
    switch (next) {
      case COUNT_LINKS -> {
        state.tally(mail);
        state.countLinks(graph, mail);
        next = Step.TEST_SIGNIFICANCE;
      }
      case TEST_SIGNIFICANCE -> {
        state.hear(mail);
        state.testSignificance(settings.threshold(), mail);
        next = Step.EVICT;
      }
      case EVICT -> {
        state.move(graph, mail, state.evictions(mail));
        next = Step.TALLY;
      }
      case TALLY -> {
        state.tally(mail);
        movesBefore = lastMoves;
        lastMoves = mail.total(Sum.MOVES);
        next = Step.MOVE;
      }
      case MOVE -> {
        state.hear(mail);
        if (isOver()) {
          return new Done<>(state);
        }
        move(graph, mail);
        next = Step.TALLY;
      }
    }
    return this;
  }

  private boolean isOver() {
    return round == pass.rounds
        || (round >= 2
            && lastMoves + movesBefore <= customers.population().everyone().size() / QUIET);
  }

  @SuppressWarnings("EnumOrdinal") // The ordinal only varies the random halves between passes.
  private void move(WorkerGraph graph, Mailbox mail) {
    Slice slice = customers.slice();
    int[] labels = state.labels();
    CommunityChooser chooser = new CommunityChooser(graph, customers, state, settings, pass);
    long halves = Seeds.mix(settings.seed(), pass.ordinal() << 16 | round / 2);
    Assignments moves = new Assignments();
    for (int index : state.byLabel()) {
      // Members take turns in random halves, or neighbours would swap labels for ever.
      boolean mayMove =
          labels[index] == LabelState.NONE
              ? customers.values()[index].length > 0
              : pass != Pass.GROWING
                  && ((Seeds.mix(halves, slice.customer(index)) + round) & 1) == 0;
      int label = mayMove ? chooser.best(index) : labels[index];
      if (label != labels[index]) {
        moves.add(index, label);
      }
    }
    state.move(graph, mail, moves);
    mail.add(Sum.MOVES, moves.size());
    mail.countOperations(chooser.comparisons());
    round++;
  }
}
