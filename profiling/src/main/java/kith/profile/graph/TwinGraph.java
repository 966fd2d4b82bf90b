package kith.profile.graph;

import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.core.collect.IntLists;
import kith.core.network.CliqueTerms;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CliqueGraph} with its twins merged, in a form that counts each neighbour once.
 *
 * <p>A <em>node</em> is all the vertices that have the same cliques and no other edge. Two nodes
 * that share several cliques are neighbours once, which {@link CliqueTerms} writes as a signed sum.
 * That keeps a pass over the graph linear.
 */
public final class TwinGraph implements Serializable {
  private static final long serialVersionUID = 1;

  /** An edge matters to few of the sources that are searched together, and a term to nearly all. */
  private static final long STEPS_IN_A_TERM = 20;

  private final int[] nodeOfVertex;
  private final int[] sizes;
  private final IntLists edges;
  private final IntLists cliquesOfNode;
  private final IntLists nodesOfClique;
  private final BitSet crowded = new BitSet();
  private final IntLists crowdedOfClique;
  private final IntLists termsOfNode;
  private final IntLists nodesOfTerm;
  private final double[] signs;

  public TwinGraph(CliqueGraph graph) {
    IntLists cliquesOfVertex = graph.cliques().transpose(graph.size());
    nodeOfVertex = new int[graph.size()];
    IntArrayList examples = new IntArrayList();
    Object2IntMap<IntList> twins = new Object2IntOpenHashMap<>();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int next = examples.size();
      nodeOfVertex[vertex] =
          graph.edges().size(vertex) > 0
              ? next
              : twins.computeIfAbsent(
                  IntArrayList.wrap(cliquesOfVertex.copy(vertex)), unused -> next);
      if (nodeOfVertex[vertex] == next) {
        examples.add(vertex);
      }
    }
    sizes = new int[examples.size()];
    for (int node : nodeOfVertex) {
      sizes[node]++;
    }
    edges = graph.edges().select(examples).map(vertex -> nodeOfVertex[vertex]);
    cliquesOfNode = cliquesOfVertex.select(examples);
    nodesOfClique = cliquesOfNode.transpose(graph.cliques().count());
    CliqueTerms terms = new CliqueTerms(cliquesOfNode, nodesOfClique);
    IntStream.range(0, size()).filter(terms::isCrowded).forEach(crowded::set);
    crowdedOfClique = terms.crowdedOfClique();
    CliqueTerms.Sum sum = terms.sum((cliques, last) -> cliques % 2 == 1 ? 1 : -1);
    nodesOfTerm = sum.nodes();
    termsOfNode = nodesOfTerm.transpose(size());
    signs = sum.coefficients();
  }

  public int size() {
    return sizes.length;
  }

  public int vertices() {
    return nodeOfVertex.length;
  }

  public int nodeOf(int vertex) {
    return nodeOfVertex[vertex];
  }

  /** The number of vertices in a node. They are all adjacent. */
  public int twins(int node) {
    return sizes[node];
  }

  /** Of a node and those that ordinary edges link it to, the first with the most such edges. */
  public int hub(int node) {
    int hub = node;
    for (int i = edges.start(node); i < edges.end(node); i++) {
      hub = edges.size(edges.at(i)) > edges.size(hub) ? edges.at(i) : hub;
    }
    return hub;
  }

  public IntLists termsOfNode() {
    return termsOfNode;
  }

  public IntLists nodesOfTerm() {
    return nodesOfTerm;
  }

  public double sign(int term) {
    return signs[term];
  }

  /** The steps of one pass over the graph. */
  public long passCost() {
    long cost = size() + STEPS_IN_A_TERM * termsOfNode.total() + edges.total();
    for (int clique = 0; clique < nodesOfClique.count(); clique++) {
      long listed = crowdedOfClique.size(clique);
      cost += listed * (2L * nodesOfClique.size(clique) - listed);
    }
    return cost;
  }

  /**
   * Sets {@code sums} to the sum of {@code values} over the neighbours of one vertex of each node.
   */
  public void sumNeighbours(double[] values, double[] sums, Listed listed) {
    double[] totals = values;
    if (size() < vertices()) {
      totals = new double[size()];
      for (int node = 0; node < totals.length; node++) {
        totals[node] = sizes[node] * values[node];
      }
    }
    for (int node = 0; node < totals.length; node++) {
      double sum = totals[node] - values[node];
      listed.load(node);
      int[] nodes = listed.nodes();
      for (int i = listed.start(), end = listed.end(); i < end; i++) {
        sum += totals[nodes[i]];
      }
      sums[node] = sum;
    }
    for (int term = 0; term < signs.length; term++) {
      double total = 0;
      for (int i = nodesOfTerm.start(term); i < nodesOfTerm.end(term); i++) {
        total += totals[nodesOfTerm.at(i)];
      }
      for (int i = nodesOfTerm.start(term); i < nodesOfTerm.end(term); i++) {
        sums[nodesOfTerm.at(i)] += signs[term] * (total - totals[nodesOfTerm.at(i)]);
      }
    }
  }

  /** The degree of a vertex of each node. */
  public double[] degrees() {
    double[] ones = new double[size()];
    Arrays.fill(ones, 1);
    double[] degrees = new double[size()];
    sumNeighbours(ones, degrees, new Listed());
    return degrees;
  }

  /**
   * Each node's neighbours in rising order, or null if listing them would pass {@code maxSteps}.
   */
  public @Nullable IntLists listNeighbours(long maxSteps) {
    long steps = edges.total();
    for (int clique = 0; clique < nodesOfClique.count(); clique++) {
      steps += (long) nodesOfClique.size(clique) * nodesOfClique.size(clique);
    }
    if (steps > maxSteps) {
      return null;
    }
    IntLists.Builder lists = new IntLists.Builder();
    for (int node = 0; node < size(); node++) {
      IntSortedSet others = new IntAVLTreeSet(edges.copy(node));
      for (int clique : cliquesOfNode.copy(node)) {
        others.addAll(IntArrayList.wrap(nodesOfClique.copy(clique)));
      }
      others.remove(node);
      lists.addList(new IntArrayList(others));
    }
    return lists.build();
  }

  /** The sum of {@code a * b} over all vertices. */
  public double dot(double[] a, double[] b) {
    double sum = 0;
    for (int node = 0; node < sizes.length; node++) {
      sum += sizes[node] * a[node] * b[node];
    }
    return sum;
  }

  /** Scratch space that lists, for one node at a time, the neighbours that no term accounts for. */
  public final class Listed {
    private final boolean derives = crowdedOfClique.total() > 0;
    private final int[] nodes = derives ? new int[size() + 1] : edges.values();
    private final int[] seenAt = new int[derives ? size() : 0];
    private int stamp;
    private int start;
    private int end;

    public void load(int node) {
      if (derives) {
        derive(node);
      } else {
        start = edges.start(node);
        end = edges.end(node);
      }
    }

    private void derive(int node) {
      int count = edges.size(node);
      System.arraycopy(edges.values(), edges.start(node), nodes, 0, count);
      int now = ++stamp;
      seenAt[node] = now;
      IntLists others = crowded.get(node) ? nodesOfClique : crowdedOfClique;
      int[] members = others.values();
      for (int i = cliquesOfNode.start(node); i < cliquesOfNode.end(node); i++) {
        int clique = cliquesOfNode.at(i);
        for (int j = others.start(clique), last = others.end(clique); j < last; j++) {
          int other = members[j];
          nodes[count] = other;
          count += (seenAt[other] - now) >>> 31; // 1 if unseen, without a branch to mispredict
          seenAt[other] = now;
        }
      }
      end = count;
    }

    /** The neighbours are here, from {@link #start} to {@link #end}. */
    public int[] nodes() {
      return nodes;
    }

    public int start() {
      return start;
    }

    public int end() {
      return end;
    }
  }
}
