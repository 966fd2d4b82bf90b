package kith.cluster.leiden;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.WorkerGraph;
import kith.core.Seeds;

/**
 * Leiden's outer loops. An iteration climbs the levels until each community is one node. The next
 * starts from its result, and can move pieces that the last had cut otherwise.
 */
record Iterations(Rules rules, Level first) implements Serializable {
  /** An iteration that gains less than this part of all weight is the last. */
  private static final double LITTLE = 5e-4;

  private static final int MOST_IF_WHOLE = 6;

  /**
   * A large network gets a second iteration only if the first gained this part of all weight above
   * its first level. What a second gains is a small part of that, and next to nothing where big
   * keys abound.
   */
  private static final double MUCH_ABOVE = 0.02;

  /** Refinement must make at least this part of the merges that the communities hold. */
  private static final double LEAST_MERGED = 0.05;

  /**
   * A climb has stalled if under this part of a level's nodes are yet to be merged, and its last
   * two levels gained under the second figure. Where most nodes stay alone, each further level
   * would cost as much as the last.
   */
  private static final double FEW_MERGES = 2e-3;

  private static final double NO_GAIN = 1e-5;

  /**
   * Where a climb stands: {@code nodeOf} has the node that each of the first level's is in. {@code
   * earlierGain} is what had been gained two levels down.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Climb(
      int iteration, int height, Level level, int[] nodeOf, double firstGain, double earlierGain)
      implements Serializable {}

  /** The result is the community of each node of the first level. */
  Phase<int[]> run(Partition start, WorkerGraph graph, Mailbox mail) throws IOException {
    return iterate(0, start, graph, mail);
  }

  private Phase<int[]> iterate(int iteration, Partition start, WorkerGraph graph, Mailbox mail)
      throws IOException {
    return climb(
        new Climb(
            iteration,
            0,
            first,
            IntStream.range(0, first.nodes.count()).toArray(),
            0,
            Double.NEGATIVE_INFINITY),
        start,
        graph,
        mail);
  }

  private long salt(Climb climb, int step) {
    return Seeds.mix(Seeds.mix(rules.settings().seed(), climb.iteration), 2L * climb.height + step);
  }

  private Phase<int[]> climb(Climb climb, Partition start, WorkerGraph graph, Mailbox mail)
      throws IOException {
    return Sweeps.move(rules, climb.level, start, salt(climb, 0), graph, mail)
        .thenNow(
            graph,
            mail,
            (moved, sameGraph, laterMail) ->
                refine(climb, start.gain(), moved, sameGraph, laterMail));
  }

  private Phase<int[]> refine(
      Climb climb, double gainBefore, Partition moved, WorkerGraph graph, Mailbox mail)
      throws IOException {
    int nodes = climb.level.nodes.count();
    int merges = nodes - Partition.count(moved.labels());
    if (merges == 0
        || (merges < FEW_MERGES * nodes
            && 2 * (moved.gain() - climb.earlierGain) < NO_GAIN * rules.total())) {
      return endIteration(climb, moved, graph, mail);
    }
    return Sweeps.refine(rules, climb.level, moved.labels(), salt(climb, 1), graph, mail)
        .thenNow(
            graph,
            mail,
            (pieces, sameGraph, laterMail) ->
                aggregate(climb, gainBefore, moved, pieces.labels(), sameGraph, laterMail));
  }

  private Phase<int[]> aggregate(
      Climb climb,
      double gainBefore,
      Partition moved,
      int[] refined,
      WorkerGraph graph,
      Mailbox mail)
      throws IOException {
    int nodes = refined.length;
    int[] pieces =
        nodes - Partition.count(refined) > LEAST_MERGED * (nodes - Partition.count(moved.labels()))
            ? refined
            : moved.labels();
    Partition above = new Partition(new int[Partition.count(pieces)], new BitSet(), moved.gain());
    for (int node = 0; node < nodes; node++) {
      above.labels()[pieces[node]] = moved.labels()[node];
    }
    moved.awake().stream().forEach(node -> above.awake().set(pieces[node]));
    int[] nodeOf = Arrays.stream(climb.nodeOf).map(node -> pieces[node]).toArray();
    int iteration = climb.iteration;
    int height = climb.height + 1;
    double firstGain = climb.height == 0 ? moved.gain() : climb.firstGain;
    return Aggregation.of(rules, climb.level, pieces, graph, mail)
        .thenNow(
            graph,
            mail,
            (level, sameGraph, laterMail) ->
                climb(
                    new Climb(iteration, height, level, nodeOf, firstGain, gainBefore),
                    above,
                    sameGraph,
                    laterMail));
  }

  private Phase<int[]> endIteration(Climb climb, Partition top, WorkerGraph graph, Mailbox mail)
      throws IOException {
    int[] communities = Arrays.stream(climb.nodeOf).map(node -> top.labels()[node]).toArray();
    boolean again =
        first.isWhole
            ? climb.iteration + 1 < MOST_IF_WHOLE && 2 * top.gain() > LITTLE * rules.total()
            : climb.iteration == 0
                && first.nodes.costOfCells() <= rules.settings().smallLevel()
                && 2 * (top.gain() - climb.firstGain) > MUCH_ABOVE * rules.total();
    if (!again) {
      return new Phase.Done<>(communities);
    }
    BitSet awake = new BitSet();
    for (int node = 0; node < communities.length; node++) {
      awake.set(node, top.awake().get(climb.nodeOf[node]));
    }
    return iterate(climb.iteration + 1, new Partition(communities, awake, 0), graph, mail);
  }
}
