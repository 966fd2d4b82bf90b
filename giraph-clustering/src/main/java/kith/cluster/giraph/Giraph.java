package kith.cluster.giraph;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import kith.cluster.compat.Checkpoints;
import kith.cluster.compat.GiraphSettings;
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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs Giraph programs, again from a checkpoint if they fail, and owns their ZooKeeper. */
public final class Giraph implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Giraph.class);
  private static final int DEFAULT_ATTEMPTS = 4;

  private final Configuration conf;
  private final File temporary;
  private @Nullable Quorum quorum;

  /** Sets the computation and whatever else a program needs. */
  public interface Program {
    void configure(Job job) throws IOException;
  }

  /** {@code temporary} is a local folder that the caller deletes. */
  public Giraph(Configuration conf, File temporary) {
    this.conf = conf;
    this.temporary = temporary;
  }

  /** Runs a program on vertices numbered from 0, which are dealt to the workers in turn. */
  public JobOutput run(Jobs jobs, String name, int workers, int vertices, Program program)
      throws IOException {
    boolean embedded = Embedded.isOn(conf);
    int attempts = embedded ? 1 : conf.getInt("kith.giraph.attempts", DEFAULT_ATTEMPTS);
    try (Checkpoints checkpoints = new Checkpoints(jobs)) {
      for (int attempt = 1; ; attempt++) {
        Job job = jobs.create(name);
        GiraphSettings.apply(job, quorum(), workers, vertices);
        long superstep = checkpoints.configure(job.getConfiguration());
        if (attempt > 1) {
          Jobs.rename(job, name + ", attempt " + attempt + " from superstep " + superstep);
        }
        program.configure(job);
        try {
          return jobs.run(job, new StartWatch(job, embedded ? workers : workers + 1));
        } catch (JobFailedException e) {
          if (attempt >= attempts) {
            throw e;
          }
          LOG.warn("Attempt {} failed", attempt, e);
        }
      }
    }
  }

  private synchronized Quorum quorum() throws IOException {
    if (quorum == null) {
      String users = GiraphConstants.ZOOKEEPER_LIST.get(conf);
      quorum =
          users.isEmpty()
              ? new OwnZooKeeper(
                  new File(temporary, "zookeeper"),
                  Embedded.isOn(conf)
                      ? InetAddress.getLoopbackAddress()
                      : InetAddress.getLocalHost())
              : new UsersQuorum(users, conf.get(GiraphConstants.BASE_ZNODE_KEY, ""));
    }
    return quorum;
  }

  @Override
  public synchronized void close() throws IOException {
    if (quorum != null) {
      quorum.close();
      quorum = null;
    }
  }
}
