package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.LabelScores;
import kith.cluster.tally.Tallies;
import kith.core.collect.IntLists;

/**
 * What every slice knows of all nodes of a level. A node is one customer or a set of them.
 *
 * @param names hashes that come from the customers' ids, and break ties
 * @param masses strengths for modularity, and customers for the Potts model
 * @param inertia the least gain for which a node leaves an earlier run's community; else 0
 * @param cells the {@link Cells} that each node has members in
 * @param members how many, at the same positions
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Nodes(int[] names, long[] masses, long[] inertia, IntLists cells, int[] members)
    implements Serializable {
  int count() {
    return names.length;
  }

  /**
   * What the holdings cost, counted in edges. Each has a tally to read, and to change at every
   * move.
   */
  long costOfCells() {
    return 10L * cells.total();
  }

  /** Adds a node's members to a label's counts, or with {@code sign} -1 takes them away. */
  void tally(Tallies tallies, int node, int label, int sign) {
    for (int i = cells.start(node), end = cells.end(node); i < end; i++) {
      tallies.change(cells.at(i), label, sign * members[i]);
    }
  }

  Tallies tallies(WorkerGraph graph, int narrow, IntUnaryOperator labelOf) {
    Tallies tallies = new Tallies(cells.total() == 0 ? 0 : graph.cells().get().count(), narrow);
    for (int node = 0; node < count(); node++) {
      tally(tallies, node, labelOf.applyAsInt(node), 1);
    }
    return tallies;
  }

  /** Joins the nodes of each list into one. */
  Nodes merge(IntLists parts) {
    int[] leastNames = new int[parts.count()];
    long[] massSums = new long[parts.count()];
    long[] inertiaSums = new long[parts.count()];
    IntLists.Builder held = new IntLists.Builder();
    IntArrayList counts = new IntArrayList();
    LabelScores sum = new LabelScores();
    for (int merged = 0; merged < parts.count(); merged++) {
      leastNames[merged] = Integer.MAX_VALUE;
      sum.clear();
      for (int i = parts.start(merged); i < parts.end(merged); i++) {
        int node = parts.at(i);
        leastNames[merged] = Math.min(leastNames[merged], names[node]);
        massSums[merged] += masses[node];
        inertiaSums[merged] += inertia[node];
        for (int j = cells.start(node), end = cells.end(node); j < end; j++) {
          sum.add(cells.at(j), members[j]);
        }
      }
      for (int entry = 0; entry < sum.size(); entry++) {
        held.add(sum.label(entry));
        counts.add((int) sum.score(entry));
      }
      held.endList();
    }
    return new Nodes(leastNames, massSums, inertiaSums, held.build(), counts.toIntArray());
  }

  Nodes keeping(java.util.function.IntPredicate cell) {
    return new Nodes(
        names,
        masses,
        inertia,
        cells.filter(cell),
        IntStream.range(0, members.length)
            .filter(i -> cell.test(cells.at(i)))
            .map(i -> members[i])
            .toArray());
  }
}
