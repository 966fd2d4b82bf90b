package kith.cluster.engine;

import java.io.IOException;
import kith.core.network.CliqueCover;
import kith.core.network.Groups;
import kith.core.network.NetworkReader;
import kith.core.network.Parts;
import kith.core.network.Probability;

/**
 * What all slices on a worker share: the groups, and the way to each slice's own data. It never
 * changes, so checkpoints leave it out.
 *
 * @param minProbability lighter edges do not count
 */
public record WorkerGraph(
    NetworkReader reader, Parts parts, Groups groups, CliqueCover cover, double minProbability) {
  public static WorkerGraph load(NetworkReader reader, double minProbability) throws IOException {
    Groups groups = reader.groups();
    return new WorkerGraph(
        reader, reader.parts(), groups, new CliqueCover(groups, minProbability), minProbability);
  }

  public boolean kept(double probability) {
    return Probability.kept(probability, minProbability);
  }
}
