package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.tally.Cells;
import kith.cluster.tally.LabelScores;
import kith.core.collect.EdgeValues;
import kith.core.collect.IntLists;

/** One level's graph, as one slice has it: all nodes, and the edges of its own. */
final class Level implements Serializable {
  private static final long serialVersionUID = 1;

  /** In ints. */
  private static final int CACHE_LINE = 16;

  /** So many nodes are worth a {@link Edges#prefetch}. */
  static final int AHEAD = 32;

  private enum Sum {
    EDGE_ENDS
  }

  final Nodes nodes;

  /** Whether this slice, like every other, owns all nodes. */
  final boolean isWhole;

  /** Each node's row, or -1 if it is another slice's. */
  private final int[] rowOf;

  private final IntLists edges;
  private final EdgeValues weights;
  private final int shift;

  /**
   * By row: what a node's cells give it towards itself, which sums of tallies count and must not.
   */
  private final long[] selfWeights;

  /** The edges' weights have yet to lose {@code shift} bits. */
  Level(
      Nodes nodes,
      boolean isWhole,
      int[] rowOf,
      IntLists edges,
      EdgeValues weights,
      int shift,
      long[] selfWeights) {
    this.nodes = nodes;
    this.isWhole = isWhole;
    this.rowOf = rowOf;
    this.edges = edges;
    this.weights = weights;
    this.shift = shift;
    this.selfWeights = selfWeights;
  }

  /** Of one row for each own node. */
  static Level of(Nodes nodes, boolean isWhole, Rows rows) {
    int[] rowOf = new int[nodes.count()];
    Arrays.fill(rowOf, -1);
    for (int row = 0; row < rows.nodes.size(); row++) {
      rowOf[rows.nodes.getInt(row)] = row;
    }
    return new Level(
        nodes,
        isWhole,
        rowOf,
        IntLists.wrap(rows.starts.toIntArray(), rows.others.elements()),
        new EdgeValues(rows.weights.elements()),
        0,
        rows.selfWeights.toLongArray());
  }

  boolean owns(int node) {
    return rowOf[node] >= 0;
  }

  int ownEdgeEnds() {
    return Arrays.stream(rowOf).filter(row -> row >= 0).map(edges::size).sum();
  }

  long selfWeight(int node) {
    return selfWeights[rowOf[node]];
  }

  /** Scratch space that sums an own node's edges by the labels of their far ends. */
  final class Edges {
    private int[] found = new int[0];

    void addTo(LabelScores scores, int node, int[] labels) {
      int start = edges.start(rowOf[node]);
      int count = gather(node, labels);
      scores.addAll(found, count, weights, start, shift);
    }

    /** Only the edges that stay within the node's community. */
    void addWithin(LabelScores scores, int node, int[] labels, int[] communities) {
      int start = edges.start(rowOf[node]);
      int count = gather(node, communities);
      int[] ends = edges.values();
      int[] kept = found;
      int within = 0;
      for (int i = 0, own = communities[node]; i < count; i++) {
        int community = kept[i];
        kept[within] = start + i;
        within += ((community ^ own) - 1) >>> 31;
      }
      for (int i = 0; i < within; i++) {
        kept[count + i] = labels[ends[kept[i]]];
      }
      for (int i = 0; i < within; i++) {
        scores.add(kept[count + i], weights.at(kept[i]) >> shift);
      }
    }

    /**
     * Pulls the edges of some nodes into the cache at once, where each visit would wait for its
     * own.
     */
    void prefetch(int[] visits, int from, int to) {
      int[] ends = edges.values();
      int[] starts = IntArrays.grow(found, 2 * (to - from), 0);
      int count = 0;
      for (int i = from; i < to; i++) {
        int row = rowOf[visits[i]];
        if (row >= 0) {
          starts[count++] = edges.start(row);
          starts[count++] = Math.min(edges.end(row), edges.start(row) + 4 * CACHE_LINE);
        }
      }
      for (int i = 0; i < count; i += 2) {
        for (int at = starts[i], end = starts[i + 1]; at < end; at += CACHE_LINE) {
          starts[i] = ends[at];
        }
      }
      found = starts;
    }

    private int gather(int node, int[] values) {
      int count = edges.size(rowOf[node]);
      found = IntArrays.grow(found, 2 * count, 0);
      edges.gather(rowOf[node], values, found);
      return count;
    }
  }

  /** Marks the neighbours that do not hold a label. */
  void markNeighbours(BitSet marks, int node, int[] labels, int label) {
    int[] ends = edges.values();
    for (int i = edges.start(rowOf[node]), end = edges.end(rowOf[node]); i < end; i++) {
      if (labels[ends[i]] != label) {
        marks.set(ends[i]);
      }
    }
  }

  /**
   * Gives every slice the whole level, if it is small. That depends on the level alone, so the
   * number of slices changes nothing.
   */
  Phase<Level> shareIfSmall(Rules rules, Mailbox mail) {
    if (isWhole) {
      return new Phase.Done<>(this);
    }
    mail.add(Sum.EDGE_ENDS, ownEdgeEnds());
    return (graph, nextMail) -> {
      Cells cells = graph.cells().get();
      long listing = cells.listingCost();
      long size =
          nextMail.total(Sum.EDGE_ENDS)
              + nodes.costOfCells()
              + (listing > 0 && Arrays.stream(nodes.cells().values()).anyMatch(cells::reachesOthers)
                  ? listing
                  : 0);
      return size > rules.settings().smallLevel() ? new Phase.Done<>(this) : share(nextMail);
    };
  }

  private Phase<Level> share(Mailbox mail) {
    int[] themselves = IntStream.range(0, nodes.count()).toArray();
    LabelScores row = new LabelScores();
    Edges own = new Edges();
    for (int node = 0; node < nodes.count(); node++) {
      if (owns(node)) {
        row.clear();
        own.addTo(row, node, themselves);
        Rows.write(mail.toAll(Rows.CHANNEL), node, selfWeight(node), row);
      }
    }
    Nodes all = nodes;
    return (graph, nextMail) -> new Phase.Done<>(of(all, true, Rows.received(nextMail)));
  }
}
