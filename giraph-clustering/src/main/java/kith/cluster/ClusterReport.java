package kith.cluster;

import com.google.common.collect.ImmutableList;
import java.util.List;
import kith.core.network.SizeCount;
import kith.core.stage.Communities;
import kith.core.storage.StageFiles;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster stage found. Stored with the memberships.
 *
 * @param algorithm the one that ran
 * @param reason why it was that one; null if the user chose it
 * @param continued whether it started from an earlier run's communities
 * @param edges the edges of at least {@code minProbability}
 * @param members the customers in any community; null in format 1
 * @param operations the similarity indexes that a swarm computed
 * @param advice what the algorithm has to say if it found no community; else null
 */
public record ClusterReport(
    String algorithm,
    @Nullable String reason,
    boolean continued,
    double minProbability,
    long edges,
    List<SizeCount> sizes,
    @Nullable Long members,
    int workers,
    long supersteps,
    long messages,
    long messageBytes,
    long operations,
    @Nullable String advice) {
  public Communities communities(StageFiles files) {
    return new Communities(files, ImmutableList.copyOf(sizes), minProbability);
  }
}
