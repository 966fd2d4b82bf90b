package kith.cluster;

import com.google.common.collect.ImmutableList;
import java.util.List;
import kith.core.network.Communities;
import org.apache.hadoop.fs.Path;

/**
 * What the cluster stage found. Stored with the memberships.
 *
 * @param edges the edges of at least {@code minProbability}
 * @param operations the similarity indexes that a swarm computed
 */
public record ClusterReport(
    String algorithm,
    double minProbability,
    long edges,
    List<Communities.SizeCount> sizes,
    int workers,
    long supersteps,
    long messages,
    long messageBytes,
    long operations) {
  public Communities communities(Path folder) {
    return new Communities(folder.toString(), ImmutableList.copyOf(sizes), minProbability);
  }
}
