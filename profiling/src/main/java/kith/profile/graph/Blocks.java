package kith.profile.graph;

import static com.google.common.base.Preconditions.checkArgument;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import kith.core.collect.IntLists;

/**
 * The biconnected components of a connected graph (Hopcroft and Tarjan, 1973), as a tree. Shortest
 * paths never leave a block and return, so each block can be searched alone.
 *
 * <p>A block's <em>top</em> is its vertex nearest to vertex 0. Every other vertex lies below the
 * top of exactly one block. Blocks are numbered so that each comes before the one above it.
 */
public final class Blocks {
  private final CliqueGraph graph;
  private final int[] discovered;
  private final int[] homeBlock;
  private final IntLists vertices;
  private final IntLists cliquesOfBlock;

  /** Each vertex's position in its home block. */
  private final int[] positions;

  public Blocks(CliqueGraph graph) {
    this.graph = graph;
    discovered = new int[graph.size()];
    homeBlock = new int[graph.size()];
    positions = new int[graph.size()];
    vertices = search(skeleton(graph));
    // Whatever joins some vertices belongs to the home block of the one discovered last.
    IntArrayList blockOfClique = new IntArrayList();
    for (int clique = 0; clique < graph.cliques().count(); clique++) {
      int last = 0;
      for (int vertex : graph.cliques().copy(clique)) {
        last = discovered[vertex] > discovered[last] ? vertex : last;
      }
      blockOfClique.add(homeBlock[last]);
    }
    cliquesOfBlock = IntLists.positions(count(), blockOfClique);
  }

  /** A cycle through a clique's vertices holds them together just as the clique does. */
  private static IntLists skeleton(CliqueGraph graph) {
    if (graph.cliques().count() == 0) {
      return graph.edges();
    }
    IntArrayList from = new IntArrayList();
    IntArrayList to = new IntArrayList();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int i = graph.edges().start(vertex); i < graph.edges().end(vertex); i++) {
        from.add(vertex);
        to.add(graph.edges().at(i));
      }
    }
    for (int clique = 0; clique < graph.cliques().count(); clique++) {
      int[] ring = graph.cliques().copy(clique);
      for (int i = 0; i < ring.length; i++) {
        int next = ring[(i + 1) % ring.length];
        from.add(ring[i]);
        to.add(next);
        from.add(next);
        to.add(ring[i]);
      }
    }
    return IntLists.of(graph.size(), from, to);
  }

  private IntLists search(IntLists skeleton) {
    IntLists.Builder blocks = new IntLists.Builder();
    int blockCount = 0;
    int[] lowest = new int[graph.size()];
    int[] nextEdge = new int[graph.size()];
    IntArrayList path = IntArrayList.of(0);
    IntArrayList open = new IntArrayList();
    int time = 1;
    discovered[0] = time;
    homeBlock[0] = -1;
    while (true) {
      int vertex = path.topInt();
      if (nextEdge[vertex] < skeleton.size(vertex)) {
        int other = skeleton.at(skeleton.start(vertex) + nextEdge[vertex]++);
        if (discovered[other] == 0) {
          discovered[other] = ++time;
          lowest[other] = time;
          path.push(other);
          open.push(other);
        } else {
          lowest[vertex] = Math.min(lowest[vertex], discovered[other]);
        }
        continue;
      }
      path.popInt();
      if (path.isEmpty()) {
        checkArgument(time == graph.size(), "the community is not connected");
        return blocks.build();
      }
      int parent = path.topInt();
      lowest[parent] = Math.min(lowest[parent], lowest[vertex]);
      if (lowest[vertex] >= discovered[parent]) {
        blocks.add(parent);
        for (int member = -1, position = 1; member != vertex; position++) {
          member = open.popInt();
          homeBlock[member] = blockCount;
          positions[member] = position;
          blocks.add(member);
        }
        blocks.endList();
        blockCount++;
      }
    }
  }

  public int count() {
    return vertices.count();
  }

  /** The vertices of each block, its top first. */
  public IntLists vertices() {
    return vertices;
  }

  /** The graph that a block induces, on the positions of {@link #vertices}. */
  public CliqueGraph induced(int block) {
    IntArrayList ends = new IntArrayList();
    // The top's own list is not read: a hub is the top of many blocks.
    for (int i = vertices.start(block) + 1; i < vertices.end(block); i++) {
      int vertex = vertices.at(i);
      for (int j = graph.edges().start(vertex); j < graph.edges().end(vertex); j++) {
        if (discovered[graph.edges().at(j)] < discovered[vertex]) {
          ends.add(positions[vertex]);
          ends.add(position(block, graph.edges().at(j)));
        }
      }
    }
    IntLists.Builder cliques = new IntLists.Builder();
    for (int clique : cliquesOfBlock.copy(block)) {
      cliques.addList(
          IntArrayList.toList(
              Arrays.stream(graph.cliques().copy(clique))
                  .map(vertex -> position(block, vertex))
                  .sorted()));
    }
    return CliqueGraph.of(vertices.size(block), cliques.build(), ends);
  }

  private int position(int block, int vertex) {
    return homeBlock[vertex] == block ? positions[vertex] : 0;
  }
}
