package kith.cluster.compat;

import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import kith.core.InputException;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.TaskFiles;
import org.apache.giraph.bsp.BspInputFormat;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Makes a plain Hadoop job a Giraph job. {@code GiraphJob} itself fails on Hadoop 3. */
public final class GiraphSettings {
  private static final String PORTS = "kith.giraph.ports";

  private GiraphSettings() {}

  public static void apply(Job job, JobAccess access, Quorum quorum, int workers, int vertices)
      throws IOException {
    job.setMapperClass(GiraphMapper.class);
    job.setInputFormatClass(BspInputFormat.class);
    job.setOutputFormatClass(TaskFiles.class);
    job.setNumReduceTasks(0);
    job.setSpeculativeExecution(false);
    // A task that starts again cannot rejoin, so the whole job fails and is submitted anew.
    job.setMaxMapAttempts(1);
    access.addTo(job);

    Configuration conf = job.getConfiguration();
    boolean embedded = Embedded.isOn(conf);
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    conf.setInt(MRJobConfig.MR_AM_MAX_ATTEMPTS, 1);
    quorum.addTo(conf);
    // Deleting each superstep's nodes would be a fifth of all requests, and they go with the job.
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
    keepWithin(conf, PortRange.of(conf, PORTS), workers + 1);

    if (embedded) {
      GiraphConstants.LOG_LEVEL.set(
          conf, org.apache.log4j.Logger.getRootLogger().getLevel().toString());
    }
  }

  /**
   * A task listens on a first port plus its own number. If that is taken, it goes up in steps of
   * the least power of ten that covers all tasks.
   */
  private static void keepWithin(Configuration conf, PortRange ports, int tasks) {
    if (conf.get(GiraphConstants.IPC_INITIAL_PORT.getKey()) != null) {
      return;
    }
    int step = IntMath.pow(10, IntMath.log10(tasks, RoundingMode.CEILING));
    // On one machine the master and the worker are one task, so one of them has to take a step.
    int needed = tasks + (Embedded.isOn(conf) ? step : 0);
    InputException.require(
        ports.size() >= needed, PORTS + " needs at least " + needed + " ports for this job");
    int tries =
        Math.min(
            GiraphConstants.MAX_IPC_PORT_BIND_ATTEMPTS.get(conf),
            (ports.size() - tasks) / step + 1);
    int spare = ports.size() - tasks - (tries - 1) * step;
    GiraphConstants.IPC_INITIAL_PORT.set(
        conf, ports.first() + ThreadLocalRandom.current().nextInt(spare + 1));
    GiraphConstants.MAX_IPC_PORT_BIND_ATTEMPTS.set(conf, tries);
  }
}
