package kith.cluster.lpa;

import kith.cluster.components.PointerJumping;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.GhostUpdate;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.collect.IntLists;
import kith.core.network.Groups;

/**
 * A customer whose heaviest edge outweighs all its others ends with that neighbour's label,
 * whatever else happens. Along a chain of such followers a label moves one customer a round. This
 * takes it to the end of every chain in logarithmic time.
 */
final class Followers {
  private Followers() {}

  /** The result has a label for each own customer. {@code labels} must not change until then. */
  static Phase<Assignments> catchUp(Slice slice, int[] labels, WorkerGraph graph, Mailbox mail) {
    int[] leaders = new int[slice.sizeWithGhosts()];
    for (int index = 0; index < slice.size(); index++) {
      leaders[index] = leaderOf(slice, index, graph);
      slice.publish(mail, index, leaders[index]);
    }
    return (sameGraph, nextMail) -> {
      for (GhostUpdate ghost = new GhostUpdate(nextMail); ghost.next(); ) {
        leaders[slice.indexOf(ghost.customer)] = ghost.label;
      }
      int[] parents = new int[slice.size()];
      for (int index = 0; index < parents.length; index++) {
        // Weights rise along a chain, so the only cycle is two who follow each other.
        int own = slice.customer(index);
        boolean mutual = leaders[slice.indexOf(leaders[index])] == own;
        parents[index] = mutual ? Math.min(own, leaders[index]) : leaders[index];
      }
      return new PointerJumping(slice, parents, labels).advance(sameGraph, nextMail);
    };
  }

  /** The customer whom this one follows, or itself. */
  private static int leaderOf(Slice slice, int index, WorkerGraph graph) {
    int group = slice.group(index);
    long all =
        slice.sumOfValues(index)
            + (group == Groups.NONE ? 0 : Math.max(0, graph.cells().get().strength(group)));
    IntLists edges = slice.neighbours();
    for (int i = edges.start(index); i < edges.end(index); i++) {
      if (slice.value(i) > all - slice.value(i)) {
        return slice.customer(edges.at(i));
      }
    }
    return slice.customer(index);
  }
}
