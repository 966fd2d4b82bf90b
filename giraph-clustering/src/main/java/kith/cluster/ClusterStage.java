package kith.cluster;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.List;
import kith.cluster.engine.Memberships;
import kith.cluster.giraph.ClusterPlan;
import kith.cluster.giraph.Giraph;
import kith.cluster.giraph.SliceComputation;
import kith.core.stage.Communities;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The cluster stage: from the network to memberships, in one Giraph job. */
public final class ClusterStage {
  /** Bytes of the stored network for each worker. A slice takes less than this in memory. */
  private static final long WORKER_BYTES = 256L << 20;

  /**
   * A worker's heap is so much, and twice its share of the network for its slices and their
   * messages.
   */
  private static final long BASE_HEAP_MB = 400;

  private ClusterStage() {}

  /**
   * Writes the memberships into {@code folder}.
   *
   * @param workers 0 to choose from the network's size
   */
  public static ClusterReport run(
      Jobs jobs, Giraph giraph, ClusterPlan plan, int workers, Path folder) throws IOException {
    Configuration conf = jobs.conf();
    int slices = plan.network().parts().count();
    long wanted = workers > 0 ? workers : plan.network().bytes() / WORKER_BYTES + 1;
    int used = Embedded.isOn(conf) ? 1 : (int) Math.min(wanted, slices);
    JobOutput output =
        giraph.run(
            jobs,
            "clustering",
            new Giraph.Size(used, slices, BASE_HEAP_MB + 2 * (plan.network().bytes() >> 20) / used),
            job -> SliceComputation.configure(job, plan));
    output.keep(conf, folder, Communities.MEMBERSHIPS, Communities.STRENGTHS);
    List<SliceComputation.Outcome> outcomes =
        output.notes(conf, SliceComputation.OUTCOME, SliceComputation.Outcome.class);
    checkState(outcomes.size() == slices, "only %s of %s slices finished", outcomes.size(), slices);
    Memberships.Choice choice = outcomes.get(0).choice();
    return new ClusterReport(
        choice == null ? plan.algorithm().name() : choice.algorithm(),
        choice == null ? null : choice.reason(),
        plan.earlier() != null,
        plan.minProbability(),
        outcomes.stream().mapToLong(SliceComputation.Outcome::edgeEnds).sum() / 2,
        outcomes.get(0).sizes(),
        outcomes.stream().mapToLong(SliceComputation.Outcome::members).sum(),
        used,
        outcomes.get(0).supersteps(),
        outcomes.stream().mapToLong(SliceComputation.Outcome::messages).sum(),
        outcomes.stream().mapToLong(SliceComputation.Outcome::messageBytes).sum(),
        outcomes.stream().mapToLong(SliceComputation.Outcome::operations).sum(),
        outcomes.get(0).sizes().isEmpty() ? plan.algorithm().adviceIfNone() : null);
  }
}
