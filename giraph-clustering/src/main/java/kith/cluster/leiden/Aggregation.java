package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.BitSet;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.Tallies;
import kith.cluster.tally.TallySum;
import kith.core.collect.IntLists;

/**
 * Makes the next level, with a node for each piece of this one. A cell that few nodes are left in
 * becomes ordinary edges, and so do all cells once the nodes are few.
 */
final class Aggregation implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int FEW_IN_CELL = 8;
  private static final int FEW_NODES = 1500;

  private final Rules rules;
  private final Level below;
  private final int[] pieces;

  /** The nodes below that each new node is made of. */
  private final IntLists parts;

  private Aggregation(Rules rules, Level below, int[] pieces) {
    this.rules = rules;
    this.below = below;
    this.pieces = pieces;
    parts = IntLists.positions(Partition.count(pieces), IntArrayList.wrap(pieces));
  }

  /** {@code pieces} are {@link Partition#numbered}. New nodes are dealt to the slices in turn. */
  static Phase<Level> of(Rules rules, Level level, int[] pieces, WorkerGraph graph, Mailbox mail) {
    Aggregation next = new Aggregation(rules, level, pieces);
    if (level.isWhole) {
      return new Phase.Done<>(next.finish(new Rows(), graph, mail));
    }
    next.sendForeignRows(mail);
    return (sameGraph, nextMail) ->
        next.finish(Rows.received(nextMail), sameGraph, nextMail).shareIfSmall(rules, nextMail);
  }

  private boolean owns(int node, Mailbox mail) {
    return below.isWhole || node % mail.slices() == mail.self();
  }

  private void sendForeignRows(Mailbox mail) {
    LabelScores row = new LabelScores();
    Level.Edges edges = below.new Edges();
    for (int node = 0; node < parts.count(); node++) {
      if (!owns(node, mail)) {
        row.clear();
        addOwnParts(row, node, edges);
        if (row.size() > 0) {
          Rows.write(mail.to(node % mail.slices(), Rows.CHANNEL), node, 0, row);
        }
      }
    }
  }

  private void addOwnParts(LabelScores row, int node, Level.Edges edges) {
    for (int i = parts.start(node), end = parts.end(node); i < end; i++) {
      if ((i - parts.start(node)) % Level.AHEAD == 0) {
        edges.prefetch(parts.values(), i, Math.min(end, i + Level.AHEAD));
      }
      if (below.owns(parts.at(i))) {
        edges.addTo(row, parts.at(i), pieces);
      }
    }
  }

  private Level finish(Rows arrived, WorkerGraph graph, Mailbox mail) {
    Nodes merged = below.nodes.merge(parts);
    Level.Edges edgesBelow = below.new Edges();
    Cells cells = graph.cells().get();
    Tallies tallies = merged.tallies(graph, Tallies.NARROW, node -> node);
    BitSet stays = new BitSet();
    if (merged.count() > FEW_NODES && merged.cells().total() > 0) {
      for (int cell = 0; cell < cells.count(); cell++) {
        stays.set(cell, tallies.size(cell) > FEW_IN_CELL || cells.reachesOthers(cell));
      }
    }
    Cells.Weigher weigher = cells.new Weigher(rules.shift(), true);
    TallySum edges = new TallySum(tallies);
    TallySum kept = new TallySum(tallies);
    // With no leaders elected, this one passes over the other nodes of a wide cell.
    Cells.Weigher ofItself = cells.new Weigher(rules.shift(), false);
    IntLists rowsOf = IntLists.positions(merged.count(), arrived.nodes);
    Rows rows = new Rows();
    // Each slice gave about as many as this one has.
    rows.expect(
        below.isWhole
            ? 0
            : (int)
                Math.min(
                    below.ownEdgeEnds(),
                    (long) arrived.others.size() * mail.slices() / Math.max(1, mail.slices() - 1)));
    for (int node = 0; node < merged.count(); node++) {
      if (!owns(node, mail)) {
        continue;
      }
      edges.clear();
      kept.clear();
      addOwnParts(edges.listed(), node, edgesBelow);
      for (int i = rowsOf.start(node); i < rowsOf.end(node); i++) {
        arrived.addTo(edges.listed(), rowsOf.at(i));
      }
      for (int i = merged.cells().start(node); i < merged.cells().end(node); i++) {
        int cell = merged.cells().at(i);
        if (stays.get(cell)) {
          ofItself.addCell(kept, cell, merged.members()[i]);
        } else {
          weigher.addCell(edges, cell, merged.members()[i]);
        }
      }
      rows.add(node, kept.weightOf(node), edges.listed());
    }
    return Level.of(merged.keeping(stays::get), below.isWhole, rows);
  }
}
