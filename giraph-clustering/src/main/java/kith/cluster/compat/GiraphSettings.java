package kith.cluster.compat;

import com.google.common.primitives.Ints;
import java.net.InetAddress;
import java.util.concurrent.ThreadLocalRandom;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.TaskFiles;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.giraph.bsp.BspInputFormat;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.net.DNS;

/** Makes a plain Hadoop job a Giraph job. {@code GiraphJob} itself fails on Hadoop 3. */
public final class GiraphSettings {
  private GiraphSettings() {}

  public static void apply(Job job, Quorum quorum, int workers, int vertices) {
    job.setMapperClass(GiraphMapper.class);
    job.setInputFormatClass(BspInputFormat.class);
    job.setOutputFormatClass(TaskFiles.class);
    job.setNumReduceTasks(0);
    job.setSpeculativeExecution(false);
    // A task that starts again cannot rejoin, so the whole job fails and is submitted anew.
    job.setMaxMapAttempts(1);
    ZooKeeperLogin.addTo(job);

    Configuration conf = job.getConfiguration();
    boolean embedded = Embedded.isOn(conf);
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    conf.setInt(MRJobConfig.MR_AM_MAX_ATTEMPTS, 1);
    GiraphConstants.ZOOKEEPER_LIST.set(conf, quorum.servers());
    conf.set(GiraphConstants.BASE_ZNODE_KEY, quorum.base());
    // Deleting each superstep's nodes would be a fifth of all requests, and they go with the run.
    GiraphConstants.KEEP_ZOOKEEPER_DATA.set(conf, true);
    conf.setInt(GiraphConstants.MIN_WORKERS, workers);
    conf.setInt(GiraphConstants.MAX_WORKERS, workers);
    GiraphConstants.MAX_MASTER_SUPERSTEP_WAIT_MSECS.set(
        conf, Ints.saturatedCast(StartWatch.patience(conf).plusMinutes(5).toMillis()));
    GiraphConstants.SPLIT_MASTER_WORKER.set(conf, !embedded);
    GiraphConstants.VERTEX_INPUT_FORMAT_CLASS.set(conf, NumberedVertices.class);
    conf.setInt(NumberedVertices.COUNT, vertices);
    GiraphConstants.USER_PARTITION_COUNT.set(conf, vertices);
    GiraphConstants.NUM_COMPUTE_THREADS.setIfUnset(
        conf,
        embedded
            ? Runtime.getRuntime().availableProcessors()
            : conf.getInt(MRJobConfig.MAP_CPU_VCORES, 1));
    // A counter for each superstep would pass Hadoop's limit of 120.
    GiraphConstants.USE_SUPERSTEP_COUNTERS.set(conf, false);
    // Messages are few and large, so handing them between threads only adds delay.
    GiraphConstants.NETTY_CLIENT_USE_EXECUTION_HANDLER.set(conf, false);
    GiraphConstants.NETTY_SERVER_USE_EXECUTION_HANDLER.set(conf, false);
    GiraphConstants.NETTY_CLIENT_THREADS.set(conf, Math.min(workers, 4));
    GiraphConstants.NETTY_SERVER_THREADS.set(conf, Math.min(workers, 4));
    // Giraph sizes a buffer by this for every slice in every superstep.
    GiraphConstants.MAX_MSG_REQUEST_SIZE.set(conf, 1 << 15);
    // Other jobs on the same machine may hold ports, and Giraph tries only twenty.
    GiraphConstants.IPC_INITIAL_PORT.setIfUnset(
        conf, ThreadLocalRandom.current().nextInt(20_000, 30_000));

    if (embedded) {
      GiraphConstants.LOG_LEVEL.set(
          conf, org.apache.log4j.Logger.getRootLogger().getLevel().toString());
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
}
