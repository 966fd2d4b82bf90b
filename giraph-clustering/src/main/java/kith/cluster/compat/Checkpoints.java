package kith.cluster.compat;

import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.giraph.utils.CheckpointingUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The checkpoints of one Giraph program, through all its attempts. */
public final class Checkpoints implements Closeable {
  private static final int DEFAULT_FREQUENCY = 20;

  private final FileSystem fs;
  private final Path folder;
  private long lastUsed = -1;

  public Checkpoints(Jobs jobs) throws IOException {
    // Giraph writes them to the default file system, whatever their path says.
    fs = FileSystem.get(jobs.conf());
    Path scratch = jobs.newScratchPath();
    folder =
        scratch.getFileSystem(jobs.conf()).getUri().equals(fs.getUri())
            ? scratch
            : fs.makeQualified(new Path(".kith-" + UUID.randomUUID()));
  }

  /**
   * Sets a job up to write checkpoints, and to go on from the last one. Returns its superstep or 0.
   */
  public long configure(Configuration job) throws IOException {
    GiraphConstants.CHECKPOINT_DIRECTORY.set(job, folder.toString());
    GiraphConstants.CLEANUP_CHECKPOINTS_AFTER_SUCCESS.set(job, false);
    // On one machine a worker dies only with its driver.
    GiraphConstants.CHECKPOINT_FREQUENCY.setIfUnset(
        job, Embedded.isOn(job) ? 0 : DEFAULT_FREQUENCY);
    GiraphConstants.CHECKPOINT_COMPRESSION_CODEC.set(job, ".none");
    long last = CheckpointingUtils.getLastCheckpointedSuperstep(fs, folder.toString());
    // If the last attempt got no further than the checkpoint that it began with, that may be torn.
    if (last <= 0 || last == lastUsed) {
      fs.delete(folder, true);
      lastUsed = -1;
      return 0;
    }
    lastUsed = last;
    // Any id will do: Giraph uses it only to find a checkpoint folder that is not set.
    GiraphConstants.RESTART_JOB_ID.set(job, "earlier");
    return last;
  }

  @Override
  public void close() throws IOException {
    fs.delete(folder, true);
  }
}
