package kith.cluster.bsp;

import java.io.IOException;
import kith.core.avro.Edge;
import kith.core.network.CliqueCover;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.core.network.Probability;
import kith.core.storage.AvroFiles;

/**
 * What all slices on a worker share. It never changes, so checkpoints leave it out.
 *
 * @param minProbability lighter edges do not count
 */
public record World(
    Parts parts, Groups groups, CliqueCover cover, double minProbability, Reader reader) {
  /** Reads one part of the network. */
  public interface Reader {
    int[] groupMembers(int part) throws IOException;

    /** Each customer's attribute values, as {@link ValueSets}. */
    long[][] values(int part) throws IOException;

    void edges(int part, AvroFiles.Visitor<Edge> visitor) throws IOException;
  }

  public World(Parts parts, Groups groups, double minProbability, Reader reader) {
    this(parts, groups, new CliqueCover(groups, minProbability), minProbability, reader);
  }

  public boolean kept(double probability) {
    return Probability.kept(probability, minProbability);
  }
}
