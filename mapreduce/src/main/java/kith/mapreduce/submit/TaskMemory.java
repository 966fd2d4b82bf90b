package kith.mapreduce.submit;

import java.io.IOException;
import java.util.List;
import kith.mapreduce.task.TaskOutOfMemoryException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.slf4j.LoggerFactory;

/**
 * Sizes the containers of a run's tasks. They get the cluster's usual memory or what a job expects
 * to need, whichever is more, and twice as much after a task has run out. A size on the command
 * line is final.
 */
public final class TaskMemory {
  /** Hadoop's share of a container for the heap. */
  private static final double HEAP_SHARE = 0.8;

  private static final String COMMAND_LINE = "from command line";

  private final Configuration conf;

  /** The heap that earlier failures have shown to be needed. */
  private long learntHeap;

  /** The settings of one kind of task. */
  private enum Kind {
    MAP(TaskType.MAP, MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS),
    REDUCE(TaskType.REDUCE, MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_JAVA_OPTS);

    final TaskType type;
    final String container;
    final String options;

    Kind(TaskType type, String container, String options) {
      this.type = type;
      this.container = container;
      this.options = options;
    }
  }

  public TaskMemory(Configuration conf) {
    this.conf = conf;
  }

  /**
   * Sets a job's containers, and the heap in them. A cluster's own -Xmx would else undo a larger
   * container.
   */
  public void request(Configuration job, long wantedHeap) {
    for (Kind kind : Kind.values()) {
      long heap = heap(kind, wantedHeap);
      job.setLong(
          kind.container,
          isGiven(kind.container)
              ? conf.getLong(kind.container, 0)
              : Math.max(usualContainer(kind), Math.round(heap / HEAP_SHARE)));
      job.set(
          kind.options,
          (options(kind).replaceAll("\\s*-Xmx\\S+", "") + " -Xmx" + heap + "m").strip());
    }
  }

  private long heap(Kind kind, long wanted) {
    long set = JobConf.parseMaximumHeapSizeMB(options(kind));
    if (isHeapGiven(kind)) {
      return set;
    }
    long ofContainer = (long) (usualContainer(kind) * HEAP_SHARE);
    return isGiven(kind.container)
        ? ofContainer
        : Math.max(set > 0 ? set : ofContainer, Math.min(mostHeap(), Math.max(wanted, learntHeap)));
  }

  /** Doubles the heap of later jobs, or throws with the setting to raise. */
  public void growOrExplain(TaskOutOfMemoryException failure) throws IOException {
    Kind kind = failure.inReducer ? Kind.REDUCE : Kind.MAP;
    long heap = failure.heapMegabytes;
    String problem = failure.getMessage() + " with a heap of " + heap + " MB; ";
    if (isHeapGiven(kind)) {
      throw new IOException(
          problem
              + "raise it with -D "
              + kind.options
              + "=-Xmx"
              + 2 * heap
              + "m"
              + (isGiven(kind.container)
                  ? " -D " + kind.container + "=" + Math.round(2 * heap / HEAP_SHARE)
                  : ""));
    }
    if (isGiven(kind.container)) {
      throw new IOException(
          problem
              + "raise it with -D "
              + kind.container
              + "="
              + 2 * usualContainer(kind)
              + ", or leave that setting out");
    }
    if (heap >= mostHeap()) {
      throw new IOException(
          problem
              + YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB
              + " allows no more. Spread the work with a higher -D kith.tasks, and more --workers");
    }
    learntHeap = 2 * heap;
    LoggerFactory.getLogger(TaskMemory.class).warn("{}trying again with more", problem);
  }

  private long mostHeap() {
    return (long)
        (HEAP_SHARE
            * conf.getLong(
                YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB,
                YarnConfiguration.DEFAULT_RM_SCHEDULER_MAXIMUM_ALLOCATION_MB));
  }

  private long usualContainer(Kind kind) {
    return new JobConf(conf).getMemoryRequired(kind.type);
  }

  private String optionsSetting(Kind kind) {
    return conf.get(kind.options) != null
            && (isGiven(kind.options) || !isGiven(JobConf.MAPRED_TASK_JAVA_OPTS))
        ? kind.options
        : JobConf.MAPRED_TASK_JAVA_OPTS;
  }

  private String options(Kind kind) {
    return conf.get(optionsSetting(kind), "");
  }

  private boolean isHeapGiven(Kind kind) {
    return isGiven(optionsSetting(kind)) && JobConf.parseMaximumHeapSizeMB(options(kind)) > 0;
  }

  private boolean isGiven(String setting) {
    String[] sources = conf.getPropertySources(setting);
    return sources != null && List.of(sources).contains(COMMAND_LINE);
  }
}
