package kith.core.network;

import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.collect.IntLists;

/**
 * Inclusion-exclusion over overlapping cliques. Whatever depends only on the cliques that two nodes
 * share is a signed sum over <em>terms</em>: the cliques, their pairwise intersections, and so on.
 * A pass over the terms then takes the place of a pass over the pairs.
 *
 * <p>Only intersections of two or more nodes are listed, depth first (Zaki's Eclat, 2000). They are
 * exponential in the cliques of one node, so a <em>crowded</em> node is in no term, and its
 * neighbours must be listed when they are needed.
 */
public final class CliqueTerms {
  /** Up to so many cliques never make a node crowded. */
  private static final int FEW_CLIQUES = 8;

  static final int MAX_CLIQUES = 16;

  /** More cliques are let in while the nodes' subsets, on average, stay under this number. */
  private static final int MEAN_SUBSETS = 64;

  private final IntLists cliquesOfNode;
  private final int mostCliques;
  private final IntLists crowdedOfClique;
  private final IntLists nodesOfTerm;

  // The sets of cliques, depth first: each one's size, last clique and term. A set that leaves the
  // nodes of the one above it unchanged has the same term.
  private final ByteArrayList sizes = new ByteArrayList();
  private final IntArrayList lastCliques = new IntArrayList();
  private final IntArrayList terms = new IntArrayList();

  /** Gives a set of cliques its coefficient. The set before it has all but its last clique. */
  public interface Coefficient {
    double of(int size, int lastClique);
  }

  /** Each node lists its cliques in rising order, and {@code nodesOfClique} is the transpose. */
  public CliqueTerms(IntLists cliquesOfNode, IntLists nodesOfClique) {
    this.cliquesOfNode = cliquesOfNode;
    mostCliques = mostCliques(cliquesOfNode);
    crowdedOfClique = nodesOfClique.filter(this::isCrowded);
    Search search = new Search();
    for (int clique = 0; clique < nodesOfClique.count(); clique++) {
      LongArrayList holdings = search.bySize[1];
      holdings.clear();
      for (int i = nodesOfClique.start(clique); i < nodesOfClique.end(clique); i++) {
        if (!isCrowded(nodesOfClique.at(i))) {
          holdings.add((long) clique << 32 | nodesOfClique.at(i));
        }
      }
      search.descend(1, 0, -1);
    }
    nodesOfTerm = search.found.build();
  }

  private static int mostCliques(IntLists cliquesOfNode) {
    long[] subsets = new long[MAX_CLIQUES + 1];
    for (int node = 0; node < cliquesOfNode.count(); node++) {
      int cliques = cliquesOfNode.size(node);
      if (cliques <= MAX_CLIQUES) {
        subsets[cliques] += 1L << cliques;
      }
    }
    Arrays.parallelPrefix(subsets, Long::sum);
    int most = MAX_CLIQUES;
    while (most > FEW_CLIQUES && subsets[most] > (long) MEAN_SUBSETS * cliquesOfNode.count()) {
      most--;
    }
    return most;
  }

  private final class Search {
    final IntLists.Builder found = new IntLists.Builder();

    /** For each size of a set, the ways to end it: a clique in the high half, a node in the low. */
    final LongArrayList[] bySize =
        Stream.generate(LongArrayList::new).limit(MAX_CLIQUES + 2).toArray(LongArrayList[]::new);

    int termCount;

    void descend(int size, int nodesAbove, int termAbove) {
      long[] holdings = bySize[size].elements();
      int count = bySize[size].size();
      for (int from = 0, to = 1; from < count; to++) {
        if (to == count || holdings[to] >> 32 != holdings[from] >> 32) {
          if (to - from > 1) {
            add(size, holdings, from, to, to - from == nodesAbove ? termAbove : termCount);
          }
          from = to;
        }
      }
    }

    private void add(int size, long[] holdings, int from, int to, int term) {
      int clique = (int) (holdings[from] >> 32);
      sizes.add((byte) size);
      lastCliques.add(clique);
      terms.add(term);
      if (term == termCount) {
        for (int i = from; i < to; i++) {
          found.add((int) holdings[i]);
        }
        found.endList();
        termCount++;
      }
      LongArrayList further = bySize[size + 1];
      further.clear();
      for (int i = from; i < to; i++) {
        int node = (int) holdings[i];
        for (int j = cliquesOfNode.end(node) - 1; cliquesOfNode.at(j) > clique; j--) {
          further.add((long) cliquesOfNode.at(j) << 32 | node);
        }
      }
      Arrays.sort(further.elements(), 0, further.size());
      descend(size + 1, to - from, term);
    }
  }

  public boolean isCrowded(int node) {
    return cliquesOfNode.size(node) > mostCliques;
  }

  public IntLists crowdedOfClique() {
    return crowdedOfClique;
  }

  /**
   * The terms whose coefficient is not 0.
   *
   * @param nodes the nodes of each, in rising order
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Sum(IntLists nodes, double[] coefficients) {}

  public Sum sum(Coefficient coefficient) {
    double[] all = new double[nodesOfTerm.count()];
    for (int set = 0; set < terms.size(); set++) {
      all[terms.getInt(set)] += coefficient.of(sizes.getByte(set), lastCliques.getInt(set));
    }
    IntList used =
        IntArrayList.toList(IntStream.range(0, all.length).filter(term -> all[term] != 0));
    return used.size() == all.length
        ? new Sum(nodesOfTerm, all)
        : new Sum(
            nodesOfTerm.select(used), used.intStream().mapToDouble(term -> all[term]).toArray());
  }
}
