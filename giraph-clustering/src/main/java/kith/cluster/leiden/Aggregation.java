package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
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
  private final Nodes merged;
  private final boolean isWhole;
  private final Rows arrived = new Rows();

  private Aggregation(Rules rules, Nodes merged, boolean isWhole) {
    this.rules = rules;
    this.merged = merged;
    this.isWhole = isWhole;
  }

  /** {@code pieces} are {@link Partition#numbered}. New nodes are dealt to the slices in turn. */
  static Phase<Level> of(Rules rules, Level level, int[] pieces, WorkerGraph graph, Mailbox mail) {
    IntLists parts = IntLists.positions(Partition.count(pieces), IntArrayList.wrap(pieces));
    Aggregation next = new Aggregation(rules, level.nodes.merge(parts), level.isWhole);
    // About a third of the edges vanish inside the pieces.
    next.arrived.expect(level.ownEdgeEnds() / 3 * 2);
    LabelScores edges = new LabelScores();
    Level.Edges below = level.new Edges();
    for (int node = 0; node < parts.count(); node++) {
      edges.clear();
      for (int i = parts.start(node); i < parts.end(node); i++) {
        if (level.owns(parts.at(i))) {
          below.addTo(edges, parts.at(i), pieces);
        }
      }
      if (next.owns(node, mail)) {
        next.arrived.add(node, 0, edges);
      } else if (edges.size() > 0) {
        Rows.send(mail, node % mail.slices(), node, 0, edges);
      }
    }
    if (level.isWhole) {
      return new Phase.Done<>(next.finish(graph, mail));
    }
    return (sameGraph, nextMail) -> {
      next.arrived.receive(nextMail);
      return next.finish(sameGraph, nextMail).shareIfSmall(rules, nextMail);
    };
  }

  private boolean owns(int node, Mailbox mail) {
    return isWhole || node % mail.slices() == mail.self();
  }

  private Level finish(WorkerGraph graph, Mailbox mail) {
    Cells cells = graph.cells().get();
    Tallies tallies = merged.tallies(graph, Tallies.NARROW, node -> node);
    java.util.function.IntPredicate stays =
        cell ->
            merged.count() > FEW_NODES
                && (tallies.size(cell) > FEW_IN_CELL || cells.reachesOthers(cell));
    Cells.Weigher weigher = cells.new Weigher(rules.shift(), true);
    TallySum edges = new TallySum(tallies);
    TallySum kept = new TallySum(tallies);
    // With no leaders elected, this one passes over the other nodes of a wide cell.
    Cells.Weigher ofItself = cells.new Weigher(rules.shift(), false);
    IntLists rowsOf = IntLists.positions(merged.count(), arrived.nodes);
    Rows rows = new Rows();
    rows.expect(arrived.others.size());
    for (int node = 0; node < merged.count(); node++) {
      if (!owns(node, mail)) {
        continue;
      }
      edges.clear();
      kept.clear();
      for (int i = rowsOf.start(node); i < rowsOf.end(node); i++) {
        arrived.addTo(edges.listed(), rowsOf.at(i));
      }
      for (int i = merged.cells().start(node); i < merged.cells().end(node); i++) {
        int cell = merged.cells().at(i);
        if (stays.test(cell)) {
          ofItself.addCell(kept, cell, merged.members()[i]);
        } else {
          weigher.addCell(edges, cell, merged.members()[i]);
        }
      }
      rows.add(node, kept.weightOf(node), edges.listed());
    }
    return Level.of(merged.keeping(stays), isWhole, rows);
  }
}
