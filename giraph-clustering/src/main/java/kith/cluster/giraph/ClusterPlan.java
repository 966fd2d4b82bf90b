package kith.cluster.giraph;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import kith.cluster.earlier.EarlierCommunities;
import kith.cluster.engine.Algorithm;
import kith.core.stage.Network;
import kith.core.storage.Serialized;
import kith.mapreduce.Jobs;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** What a Giraph job is to do. {@code earlier} is null unless it starts from an earlier run. */
public record ClusterPlan(
    Network network,
    Algorithm algorithm,
    double minProbability,
    @Nullable EarlierCommunities earlier)
    implements Serializable {
  private static final String FILE = "kith.cluster.plan";

  void addTo(Job job) throws IOException {
    Path file = new Path(Jobs.folderOf(job), "plan");
    Serialized.write(job.getConfiguration(), file, this);
    job.getConfiguration().set(FILE, file.toString());
  }

  static ClusterPlan of(Configuration job) {
    try {
      return Serialized.read(job, new Path(job.getRaw(FILE)), ClusterPlan.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
