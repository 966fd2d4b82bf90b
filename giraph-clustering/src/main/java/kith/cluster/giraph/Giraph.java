package kith.cluster.giraph;

import java.io.File;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import kith.cluster.compat.Checkpoints;
import kith.cluster.compat.GiraphSettings;
import kith.cluster.compat.JobAccess;
import kith.cluster.compat.OwnZooKeeper;
import kith.cluster.compat.Quorum;
import kith.cluster.compat.StartWatch;
import kith.cluster.compat.UsersQuorum;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.JobFailedException;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs Giraph programs, again from a checkpoint if they fail. Each attempt has a key and a
 * ZooKeeper of its own, so that no task of an earlier one can join it.
 */
public final class Giraph {
  private static final Logger LOG = LoggerFactory.getLogger(Giraph.class);
  private static final int DEFAULT_ATTEMPTS = 4;

  private final Configuration conf;
  private final File temporary;

  /** Sets the computation and whatever else a program needs. */
  public interface Program {
    void configure(Job job) throws IOException;
  }

  /** A program's vertices are numbered from 0, and dealt to the workers in turn. */
  public record Size(int workers, int vertices, long heapMegabytes) {}

  /** {@code temporary} is a local folder that the caller deletes. */
  public Giraph(Configuration conf, File temporary) {
    this.conf = conf;
    this.temporary = temporary;
  }

  public JobOutput run(Jobs jobs, String name, Size size, Program program) throws IOException {
    int allowed = Embedded.isOn(conf) ? 1 : conf.getInt("kith.giraph.attempts", DEFAULT_ATTEMPTS);
    AtomicInteger attempts = new AtomicInteger();
    try (Checkpoints checkpoints = new Checkpoints(jobs)) {
      while (true) {
        try {
          return jobs.withEnoughMemory(
              () -> attempt(jobs, name, size, program, checkpoints, attempts.incrementAndGet()));
        } catch (JobFailedException e) {
          if (attempts.get() >= allowed) {
            throw e;
          }
          LOG.warn("Attempt {} failed", attempts, e);
        }
      }
    }
  }

  private JobOutput attempt(
      Jobs jobs, String name, Size size, Program program, Checkpoints checkpoints, int number)
      throws IOException {
    JobAccess access = JobAccess.generate(conf);
    try (Quorum quorum =
        GiraphConstants.ZOOKEEPER_LIST.get(conf).isEmpty()
            ? new OwnZooKeeper(conf, new File(temporary, "zookeeper-" + UUID.randomUUID()), access)
            : new UsersQuorum(conf, access)) {
      Job job = jobs.create(name, size.heapMegabytes);
      GiraphSettings.apply(job, access, quorum, size.workers, size.vertices);
      long superstep = checkpoints.configure(job.getConfiguration());
      if (number > 1) {
        Jobs.rename(job, name + ", attempt " + number + " from superstep " + superstep);
      }
      program.configure(job);
      return jobs.run(
          job, new StartWatch(job, Embedded.isOn(conf) ? size.workers : size.workers + 1));
    }
  }
}
