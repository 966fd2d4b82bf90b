package kith.cluster.giraph;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.util.concurrent.ThreadLocalRandom;
import kith.core.job.JobOutput;
import kith.core.job.Jobs;
import kith.core.job.TaskFiles;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.giraph.bsp.BspInputFormat;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.net.DNS;
import org.jspecify.annotations.Nullable;

/** Runs Giraph programs as plain Hadoop jobs, and owns the ZooKeeper that they need. */
public final class Giraph implements Closeable {
  private final Configuration conf;
  private final File temporary;
  private @Nullable OwnZooKeeper zooKeeper;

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
    Job job = jobs.create(name);
    job.setMapperClass(GiraphMapper.class);
    job.setInputFormatClass(BspInputFormat.class);
    job.setOutputFormatClass(TaskFiles.class);
    job.setNumReduceTasks(0);
    job.setSpeculativeExecution(false);
    job.setMaxMapAttempts(1);
    configure(job.getConfiguration(), workers, vertices);
    program.configure(job);
    return jobs.run(job, (running, status) -> Double.NaN);
  }

  private void configure(Configuration job, int workers, int vertices) throws IOException {
    boolean embedded = Jobs.isEmbedded(conf);
    GiraphConstants.ZOOKEEPER_LIST.set(job, quorum());
    job.setInt(GiraphConstants.MIN_WORKERS, workers);
    job.setInt(GiraphConstants.MAX_WORKERS, workers);
    GiraphConstants.SPLIT_MASTER_WORKER.set(job, !embedded);
    GiraphConstants.VERTEX_INPUT_FORMAT_CLASS.set(job, NumberedVertices.class);
    job.setInt(NumberedVertices.COUNT, vertices);
    GiraphConstants.USER_PARTITION_COUNT.set(job, vertices);
    GiraphConstants.NUM_COMPUTE_THREADS.set(
        job,
        embedded
            ? Runtime.getRuntime().availableProcessors()
            : job.getInt(MRJobConfig.MAP_CPU_VCORES, 1));
    GiraphConstants.CHECKPOINT_DIRECTORY.set(job, new File(temporary, "checkpoints").getPath());
    // A counter for each superstep would pass Hadoop's limit of 120.
    GiraphConstants.USE_SUPERSTEP_COUNTERS.set(job, false);
    // Messages are few and large, so handing them between threads only adds delay.
    GiraphConstants.NETTY_CLIENT_USE_EXECUTION_HANDLER.set(job, false);
    GiraphConstants.NETTY_SERVER_USE_EXECUTION_HANDLER.set(job, false);
    GiraphConstants.NETTY_CLIENT_THREADS.set(job, Math.min(workers, 4));
    GiraphConstants.NETTY_SERVER_THREADS.set(job, Math.min(workers, 4));
    GiraphConstants.LOG_LEVEL.set(
        job, org.apache.log4j.Logger.getRootLogger().getLevel().toString());
    // Giraph sizes a buffer by this for every slice in every superstep.
    GiraphConstants.MAX_MSG_REQUEST_SIZE.set(job, 1 << 15);
    if (embedded) {
      // Other runs on this machine may hold ports, and Giraph tries only a few.
      GiraphConstants.IPC_INITIAL_PORT.set(
          job, ThreadLocalRandom.current().nextInt(20_000, 30_000));
      listenOnLoopback();
    }
  }

  /** Giraph binds to the name that this field caches, and has no working setting for it. */
  private static void listenOnLoopback() {
    try {
      FieldUtils.writeStaticField(
          DNS.class, "cachedHostname", InetAddress.getLoopbackAddress().getHostAddress(), true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("not the Hadoop that Kith was built with", e);
    }
  }

  private synchronized String quorum() throws IOException {
    String users = GiraphConstants.ZOOKEEPER_LIST.get(conf);
    if (!users.isEmpty()) {
      return users;
    }
    if (zooKeeper == null) {
      try {
        zooKeeper =
            new OwnZooKeeper(
                new File(temporary, "zookeeper"),
                Jobs.isEmbedded(conf)
                    ? InetAddress.getLoopbackAddress()
                    : InetAddress.getLocalHost());
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }
    return zooKeeper.hostAndPort();
  }

  @Override
  public synchronized void close() throws IOException {
    if (zooKeeper != null) {
      zooKeeper.close();
    }
  }
}
