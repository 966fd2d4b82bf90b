package kith.profile.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import kith.core.collect.IntLists;

/**
 * An unweighted graph as a union of cliques, plus edges that lie in no clique. Cliques may overlap.
 *
 * @param cliques the vertices of each clique, at least two, in rising order
 * @param edges each vertex's neighbours outside cliques; every edge stands at both its ends
 */
public record CliqueGraph(IntLists cliques, IntLists edges) implements Serializable {
  /** {@code ends} holds both vertices of each edge. */
  public static CliqueGraph of(int size, IntLists cliques, IntArrayList ends) {
    int[] all = ends.elements();
    return new CliqueGraph(cliques, IntLists.positions(size, ends).map(end -> all[end ^ 1]));
  }

  public int size() {
    return edges.count();
  }

  /**
   * Whether one clique, or the edges alone, join every pair. Overlapping cliques are not examined.
   */
  public boolean isPlainlyComplete() {
    for (int clique = 0; clique < cliques.count(); clique++) {
      if (cliques.size(clique) == size()) {
        return true;
      }
    }
    return edges.total() == (long) size() * (size() - 1);
  }
}
