package kith.cluster.engine;

import com.google.common.base.Suppliers;
import java.io.IOException;
import kith.cluster.tally.Cells;
import kith.cluster.tally.IntegerWeights;
import kith.core.network.CliqueCover;
import kith.core.network.Groups;
import kith.core.network.NetworkReader;
import kith.core.network.Parts;
import kith.core.network.Probability;
import org.jspecify.annotations.Nullable;

/**
 * What all slices on a worker share: the groups, and the way to each slice's own data. It never
 * changes, so checkpoints leave it out.
 *
 * @param minProbability lighter edges do not count
 * @param earlier the run to start from; null to start afresh
 */
public record WorkerGraph(
    NetworkReader reader,
    Parts parts,
    Groups groups,
    CliqueCover cover,
    double minProbability,
    @Nullable EarlierRun earlier,
    IntegerWeights weights,
    java.util.function.Supplier<Cells> cells) {
  public static WorkerGraph load(
      NetworkReader reader, double minProbability, @Nullable EarlierRun earlier)
      throws IOException {
    Groups groups = reader.groups();
    IntegerWeights weights = new IntegerWeights(reader.parts().customers(), minProbability);
    return new WorkerGraph(
        reader,
        reader.parts(),
        groups,
        new CliqueCover(groups, minProbability),
        minProbability,
        earlier,
        weights,
        Suppliers.memoize(() -> new Cells(groups, weights)));
  }

  /** The value of an ordinary edge where weights play no part: 0 if big keys already make it. */
  public long unweighted(double groupProbability) {
    return kept(groupProbability) ? 0 : 1;
  }

  public boolean kept(double probability) {
    return Probability.kept(probability, minProbability);
  }
}
