package kith.cluster.auto;

import java.io.IOException;
import java.util.Arrays;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.lpa.PropagationRounds;
import kith.cluster.tally.LabelScores;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import org.jspecify.annotations.Nullable;

/**
 * Plays the rounds of label propagation, and stops them once one label has flooded the network.
 * Such a label may go on creeping for a thousand rounds, and does not recede.
 */
final class FloodWatch implements Phase<FloodWatch.Outcome> {
  private static final long serialVersionUID = 1;

  /**
   * A look takes two supersteps, and one starts in so many rounds. Most networks settle before the
   * first.
   */
  private static final int EVERY = 16;

  private enum Sum {
    LINKED
  }

  private final Slice slice;
  private final PropagationRounds rounds;
  private int played;
  private boolean settled;

  /** The labels that are being counted, while the rounds go on. */
  private int @Nullable [] looked;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Outcome(int[] labels, boolean flooded) {}

  FloodWatch(Slice slice, PropagationRounds rounds) {
    this.slice = slice;
    this.rounds = rounds;
  }

  @Override
  public Phase<Outcome> step(WorkerGraph graph, Mailbox mail) throws IOException {
    int[] labels = rounds.labels();
    LabelScores totals = new LabelScores();
    for (Count count = new Count(mail); count.next(); ) {
      totals.add(count.label, count.holders);
    }
    int[] counted = looked;
    looked = null;
    for (int entry = 0; entry < totals.size(); entry++) {
      if (counted != null) {
        int label = totals.label(entry);
        Count.send(mail, label, (int) Arrays.stream(counted).filter(own -> own == label).count());
      } else if (Auto.isFlood(totals.score(entry), mail.total(Sum.LINKED))) {
        return new Done<>(new Outcome(labels, true));
      }
    }
    mail.add(Sum.LINKED, slice.size());
    settled = settled || rounds.step(graph, mail) instanceof Done;
    // A look is always finished, so that the verdict does not depend on how many supersteps a round
    // takes.
    if (settled && counted == null) {
      return new Done<>(new Outcome(labels, false));
    }

    if (!settled && rounds.hasJustPlayed() && ++played % EVERY == 0) {
      looked = Arrays.copyOf(labels, slice.size());
      Count.send(mail, candidate(labels), 0);
    }
    return this;
  }

  /**
   * The label of over half of this slice, if there is one (Boyer and Moore, 1981). A flood is so in
   * some slice.
   */
  private int candidate(int[] labels) {
    int candidate = 0;
    for (int index = 0, lead = 0; index < slice.size(); index++) {
      candidate = lead == 0 ? labels[index] : candidate;
      lead += labels[index] == candidate ? 1 : -1;
    }
    return candidate;
  }

  /** First a label that a slice wants counted, and then one slice's holders of it. */
  private static final class Count extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Count.class);

    int label;
    int holders;

    Count(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int label, int holders) {
      mail.toAll(CHANNEL).putInt(label).putSmall(holders);
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      holders = in.getSmall();
    }
  }
}
