package kith.cluster.leiden;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.WorkerGraph;
import kith.core.Seeds;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * Moves a level's nodes, sweep after sweep, until that gains little. A sweep visits the active
 * nodes in random batches. On a whole level each move is made at once. Otherwise a batch is a
 * superstep: each slice proposes moves for its own nodes, and then all make them, in the order of
 * the nodes.
 */
final class Sweeps implements Phase<Partition> {
  private static final long serialVersionUID = 1;

  /**
   * On a large level few neighbours are in one batch, and supersteps cost more than their
   * conflicts.
   */
  private static final int MANY_NODES = 5000;

  private static final int FEW_HOLDINGS = 100_000;
  private static final int FEW_BATCHES = 4;
  private static final int MANY_BATCHES = 16;
  private static final int MAX_SWEEPS = 30;

  /**
   * A sweep that gains less than this part of all weight is the last. Where sweeps are cheap it is
   * the second figure.
   */
  private static final double LITTLE = 2e-3;

  private static final double VERY_LITTLE = 1e-6;

  private final Rules rules;
  private final Level level;
  private final Labelling labelling;
  private final long salt;
  private final int batches;
  private final BitSet awake;
  private final BitSet active;
  private int sweep;
  private int batch;
  private double gain;
  private double gainOfSweep;

  private Sweeps(
      Rules rules, Level level, Labelling labelling, BitSet awake, double gain, long salt) {
    this.rules = rules;
    this.level = level;
    this.labelling = labelling;
    this.awake = awake;
    this.active = (BitSet) awake.clone();
    this.gain = gain;
    this.salt = salt;
    batches = level.isWhole || level.nodes.count() < MANY_NODES ? MANY_BATCHES : FEW_BATCHES;
  }

  /** Local moving. It changes the partition that it is given. */
  static Phase<Partition> move(
      Rules rules, Level level, Partition from, long salt, WorkerGraph graph, Mailbox mail) {
    Labelling labelling = new Labelling(rules, level, from.labels(), null, salt, graph);
    return new Sweeps(rules, level, labelling, from.awake(), from.gain(), salt)
        .advance(graph, mail);
  }

  /** Refinement: each node starts alone, and joins a piece of its own community, in one sweep. */
  static Phase<Partition> refine(
      Rules rules, Level level, int[] communities, long salt, WorkerGraph graph, Mailbox mail) {
    BitSet all = new BitSet();
    all.set(0, communities.length);
    Labelling labelling =
        new Labelling(
            rules,
            level,
            IntStream.range(0, communities.length).toArray(),
            communities,
            salt,
            graph);
    return new Sweeps(rules, level, labelling, all, 0, salt).advance(graph, mail);
  }

  @Override
  public Phase<Partition> step(WorkerGraph graph, Mailbox mail) {
    // A node in the high half, and the place of its proposal in the low.
    LongArrayList order = new LongArrayList();
    IntArrayList targets = new IntArrayList();
    LongArrayList weights = new LongArrayList();
    for (Proposal proposal = new Proposal(mail); proposal.next(); ) {
      order.add((long) proposal.node << 32 | targets.size());
      targets.add(proposal.target);
      weights.add(proposal.moreWeight);
    }
    Arrays.sort(order.elements(), 0, order.size());
    for (int i = 0; i < order.size(); i++) {
      int place = (int) order.getLong(i);
      make((int) (order.getLong(i) >> 32), targets.getInt(place), weights.getLong(place));
    }
    for (Woken woken = new Woken(mail); woken.next(); ) {
      active.or(woken.nodes);
    }
    return endBatch() ? result() : advance(graph, mail);
  }

  private void make(int node, int target, long moreWeight) {
    double gained = labelling.move(node, target, moreWeight);
    gainOfSweep += gained;
    if (gained == 0) {
      active.set(node);
    }
  }

  /** Plays batches until one needs a superstep. */
  private Phase<Partition> advance(WorkerGraph graph, Mailbox mail) {
    Labelling.Chooser chooser = labelling.new Chooser(graph);
    do {
      labelling.electLeaders();
      BitSet woken = level.isWhole ? active : new BitSet();
      long order = Seeds.mix(salt, sweep);
      int[] due = new int[Level.AHEAD];
      for (int node = active.nextSetBit(0); node >= 0; ) {
        int count = 0;
        for (; node >= 0 && count < due.length; node = active.nextSetBit(node + 1)) {
          due[count] = node;
          long itsBatch =
              (HashCommon.mix(order + level.nodes.names()[node]) >>> 40) & (batches - 1);
          count += (int) (((itsBatch ^ batch) - 1) >>> 63);
        }
        chooser.edges.prefetch(due, 0, count);
        for (int i = 0; i < count; i++) {
          visit(due[i], chooser, woken, mail);
        }
      }
      if (!level.isWhole) {
        Woken.send(mail, woken);
        return this;
      }
    } while (!endBatch());
    return result();
  }

  private void visit(int node, Labelling.Chooser chooser, BitSet woken, Mailbox mail) {
    awake.set(node);
    // Any move under a big key may matter to all its holders, so they stay active.
    if (level.nodes.cells().size(node) == 0) {
      active.clear(node);
    }
    if (!level.owns(node) || !labelling.mayMove(node) || !chooser.choose(node)) {
      return;
    }
    if (!labelling.isRefining()) {
      level.markNeighbours(woken, node, labelling.labels, chooser.target);
    }
    if (level.isWhole) {
      make(node, chooser.target, chooser.moreWeight);
    } else {
      Proposal.send(mail, node, chooser.target, chooser.moreWeight);
    }
  }

  /** Returns whether it was the last. */
  private boolean endBatch() {
    if (++batch < batches) {
      return false;
    }
    boolean little =
        2 * gainOfSweep
            <= (level.isWhole && level.nodes.cells().total() < FEW_HOLDINGS ? VERY_LITTLE : LITTLE)
                * rules.total();

    gain += gainOfSweep;
    gainOfSweep = 0;
    batch = 0;
    return ++sweep == MAX_SWEEPS || little || labelling.isRefining();
  }

  private Phase<Partition> result() {
    return new Done<>(
        new Partition(Partition.numbered(labelling.labels, 2 * level.nodes.count()), awake, gain));
  }

  /** A node would gain by a move. */
  private static final class Proposal extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Proposal.class);

    int node;
    int target;
    long moreWeight;

    Proposal(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int node, int target, long moreWeight) {
      mail.toAll(CHANNEL).putInt(node).putInt(target).putLong(moreWeight);
    }

    @Override
    protected void read(Unpacker in) {
      node = in.getInt();
      target = in.getInt();
      moreWeight = in.getLong();
    }
  }

  /** The neighbours of one slice's proposals. */
  private static final class Woken extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Woken.class);

    BitSet nodes = new BitSet();

    Woken(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, BitSet nodes) {
      mail.toAll(CHANNEL).putLongs(nodes.toLongArray());
    }

    @Override
    protected void read(Unpacker in) {
      nodes = BitSet.valueOf(in.getLongs());
    }
  }
}
