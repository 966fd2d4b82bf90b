package kith.mapreduce;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.Work;
import kith.core.storage.Locations;
import kith.mapreduce.block.Layout;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.compat.WithoutDefaults;
import kith.mapreduce.submit.JavaRuntime;
import kith.mapreduce.submit.LocalJob;
import kith.mapreduce.submit.SubmittedJob;
import kith.mapreduce.submit.TaskMemory;
import kith.mapreduce.submit.YarnJob;
import kith.mapreduce.task.Failures;
import kith.mapreduce.task.JobFailedException;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Secret;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.mapreduce.task.TaskOutOfMemoryException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Sizes, submits and watches the jobs of one run, on a cluster or in this JVM. */
public final class Jobs {
  /** Bytes of input for each task on a cluster. */
  private static final long CLUSTER_TASK_BYTES = 256L << 20;

  /** On one machine, less input than this does not pay for a task of its own. */
  private static final long EMBEDDED_TASK_BYTES = 1 << 19;

  /**
   * On one machine, more input than this gets more tasks than cores, so that no task's share
   * outgrows its arrays.
   */
  private static final long EMBEDDED_MOST_TASK_BYTES = 1L << 30;

  /** The Hadoop setting for how long a job may wait in its queue. */
  private static final String QUEUE_TIMEOUT = "kith.queue.timeout";

  private static final int MAX_TASKS = 4096;
  private static final String JOB_FOLDER = "job-";
  private static final String NAME_PREFIX = "Kith: ";

  private final Configuration conf;
  private final Path scratch;
  private final Progress progress;
  private final AtomicInteger submitted = new AtomicInteger();
  private final Set<SubmittedJob> running = ConcurrentHashMap.newKeySet();
  private final TaskMemory memory;
  private final AtomicLong shuffleBytes = new AtomicLong();
  private volatile boolean stopped;

  /** The jobs keep their files in {@code scratch}, which the caller deletes. */
  public Jobs(Configuration conf, Path scratch, Progress progress) {
    this.conf = conf;
    this.scratch = scratch;
    this.progress = progress;
    this.memory = new TaskMemory(conf);
  }

  public Configuration conf() {
    return conf;
  }

  /** A path that no other caller gets, for files that need not outlive the run. */
  public Path newScratchPath() {
    return new Path(scratch, JOB_FOLDER + submitted.incrementAndGet());
  }

  public Path newScratchFolder() throws IOException {
    Path folder = newScratchPath();
    folder.getFileSystem(conf).mkdirs(folder);
    return folder;
  }

  /** Deletes what the jobs so far have left. The link stage's files hold whole keys. */
  public void clearScratch() throws IOException {
    for (FileStatus folder : Locations.list(conf, scratch, JOB_FOLDER)) {
      scratch.getFileSystem(conf).delete(folder.getPath(), true);
    }
  }

  /** The bytes that all jobs so far have shuffled. */
  public long shuffleBytes() {
    return shuffleBytes.get();
  }

  /** How many tasks should share this much input. */
  public int tasksFor(long bytes) {
    int chosen = conf.getInt("kith.tasks", 0);
    if (chosen > 0) {
      return chosen;
    }
    if (!Embedded.isOn(conf)) {
      return (int) Longs.constrainToRange(bytes / CLUSTER_TASK_BYTES + 1, 2, MAX_TASKS);
    }
    int cores = Runtime.getRuntime().availableProcessors();
    long waves = bytes / cores / EMBEDDED_MOST_TASK_BYTES + 1;
    return (int) Longs.constrainToRange(bytes / EMBEDDED_TASK_BYTES, 1, cores * waves);
  }

  public Layout layoutFor(long bytes) {
    return Layout.forBytes(conf, tasksFor(bytes), bytes);
  }

  /** Runs a MapReduce job. */
  public JobOutput shuffle(
      String name,
      List<? extends Source> sources,
      Layout layout,
      Reduction reduction,
      Secret... secrets)
      throws IOException {
    return withEnoughMemory(() -> runBlocks(name, sources, layout, reduction, secrets));
  }

  /** Runs a job of mappers alone, which shuffle nothing and leave files or notes. */
  public JobOutput map(String name, List<? extends Source> sources) throws IOException {
    return withEnoughMemory(() -> runBlocks(name, sources, Layout.ONE_BUCKET, null));
  }

  /**
   * Runs a job again, in larger containers, for as long as its tasks run out of memory and those
   * can be had.
   */
  public JobOutput withEnoughMemory(Work<JobOutput> job) throws IOException {
    while (true) {
      try {
        return job.run();
      } catch (TaskOutOfMemoryException e) {
        memory.growOrExplain(e);
      }
    }
  }

  private JobOutput runBlocks(
      String name,
      List<? extends Source> sources,
      Layout layout,
      @Nullable Reduction reduction,
      Secret... secrets)
      throws IOException {
    Job job = create(name, Task.USUAL_HEAP_MB);
    for (Secret secret : secrets) {
      secret.addTo(job);
    }
    List<BlockJob.Batch> batches = balance(sources);
    long largest =
        batches.stream()
            .mapToLong(batch -> batch.sources().stream().mapToLong(Source::outputBytes).sum())
            .max()
            .orElse(0);
    if (Embedded.isOn(conf)) {
      Embedded.sizeBuffers(job.getConfiguration(), largest);
    }
    BlockJob.configure(job, folderOf(job), batches, layout, reduction);
    JobOutput output = run(job, SubmittedJob.Status::progress);
    shuffleBytes.addAndGet(output.counts().get(BlockJob.SHUFFLE_BYTES));
    return output;
  }

  /** Runs a job with one reducer, which gets all that the sources send, and returns its answer. */
  public <T extends Serializable> T ask(
      String name, List<? extends Source> sources, SingleTaskQuery<T> question, Class<T> type)
      throws IOException {
    return shuffle(name, sources, Layout.ONE_BUCKET, question)
        .notes(conf, SingleTaskQuery.ANSWER, type)
        .get(0);
  }

  /** Deals the sources to map tasks, each largest one to the task with the least so far. */
  private List<BlockJob.Batch> balance(List<? extends Source> sources) {
    int tasks = Ints.constrainToRange(sources.size(), 1, tasksFor(Source.bytesOf(sources)));
    List<List<Source>> dealt = Stream.<List<Source>>generate(ArrayList::new).limit(tasks).toList();
    long[] loads = new long[tasks];
    for (Source source :
        ImmutableList.<Source>sortedCopyOf(
            Comparator.comparingLong(Source::work).reversed(), sources)) {
      int lightest = Longs.indexOf(loads, Longs.min(loads));
      dealt.get(lightest).add(source);
      loads[lightest] += source.work() + 1;
    }
    return dealt.stream().map(batch -> new BlockJob.Batch(ImmutableList.copyOf(batch))).toList();
  }

  /**
   * A job with a folder of its own for its output, to be set up further and then {@link #run}. On a
   * cluster its tasks get at least this heap.
   */
  public Job create(String name, long heapMegabytes) throws IOException {
    Job job = Job.getInstance(conf);
    rename(job, name);
    Configuration own = job.getConfiguration();
    Path folder = newScratchPath();
    FileOutputFormat.setOutputPath(job, new Path(folder, "output"));
    Failures.collectIn(own, new Path(folder, "failures"));
    // Version 2 of the commit algorithm would show a failed attempt's files.
    own.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    own.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
    // The next job needs the same delegation tokens.
    own.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    if (!Embedded.isOn(conf)) {
      if (job.getJar() == null) {
        job.setJarByClass(Jobs.class);
      }
      memory.request(own, heapMegabytes);
      JavaRuntime.configure(job);
    }
    return job;
  }

  public static void rename(Job job, String name) {
    job.setJobName(NAME_PREFIX + name);
  }

  /** Where a job from {@link #create} may keep files for its tasks. */
  public static Path folderOf(Job job) {
    return FileOutputFormat.getOutputPath(job).getParent();
  }

  /** Looks at a running job now and then. */
  public interface Watcher {

    /** Returns the fraction done or NaN, or throws to have the job killed. */
    double check(SubmittedJob.Status status) throws IOException;
  }

  public JobOutput run(Job job, Watcher watcher) throws IOException {
    String name = job.getJobName().substring(NAME_PREFIX.length());
    Configuration own = job.getConfiguration();
    progress.update(name, 0);
    try (SubmittedJob submitted = WithoutDefaults.run(conf, () -> submit(job, name))) {
      try {
        SubmittedJob.Status status = await(submitted, name, own, watcher);
        running.remove(submitted);
        if (status.state() != JobStatus.State.SUCCEEDED) {
          throw failure(name, own, status);
        }
        return JobOutput.read(conf, FileOutputFormat.getOutputPath(job));
      } finally {
        if (running.remove(submitted)) {
          kill(submitted);
        }
      }
    } catch (InterruptedException e) {
      throw interrupted(name);
    }
  }

  private static InterruptedIOException interrupted(String name) {
    Thread.currentThread().interrupt();
    return new InterruptedIOException(name + " was interrupted");
  }

  private SubmittedJob.Status await(
      SubmittedJob job, String name, Configuration own, Watcher watcher)
      throws IOException, InterruptedException {
    Stopwatch watch = Stopwatch.createStarted();
    long patience = conf.getTimeDuration(QUEUE_TIMEOUT, 0, TimeUnit.SECONDS);
    boolean started = false;
    SubmittedJob.Status status = job.status();
    for (; !status.hasEnded(); status = job.status()) {
      Failures.throwIfHopeless(own, name);
      started |= status.state() != JobStatus.State.PREP;
      if (!started && patience > 0 && watch.elapsed().toSeconds() >= patience) {
        throw new InputException(
            name
                + " did not start within the "
                + patience
                + " s of "
                + QUEUE_TIMEOUT
                + ": its queue has no room for another application master. Under Oozie the launchers may fill that room; give them a launcherQueue of their own");
      }
      progress.update(name, watcher.check(status));
      // A small job must not wait for the poll, and a long one must not pay for it.
      Thread.sleep(
          Longs.constrainToRange(
              watch.elapsed().toMillis() / 200, Embedded.isOn(conf) ? 3 : 200, 1000));
    }
    return status;
  }

  private IOException failure(String name, Configuration own, SubmittedJob.Status status)
      throws IOException {
    Failures.throwIfHopeless(own, name);
    // Not a JobFailedException, which would be tried again. Giraph also kills its own job when a
    // worker dies, but the job has failed by then.
    if (stopped || status.state() == JobStatus.State.KILLED) {
      return new InterruptedIOException(
          name + " was killed" + (stopped ? "" : ": " + status.diagnosis()));
    }
    return new JobFailedException(
        name + " failed: " + Failures.cause(own).orElse(status.diagnosis()));
  }

  private synchronized SubmittedJob submit(Job job, String name) throws IOException {
    if (stopped) {
      throw new InterruptedIOException("the run was stopped");
    }
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      throw interrupted(name);
    }
    SubmittedJob submitted = Embedded.isOn(conf) ? new LocalJob(job) : new YarnJob(job);
    running.add(submitted);
    return submitted;
  }

  /** Kills the running jobs and refuses new ones. */
  public synchronized void stop() {
    stopped = true;
    running.forEach(Jobs::kill);
  }

  private static void kill(SubmittedJob job) {
    try {
      job.kill();
    } catch (IOException e) {
      LoggerFactory.getLogger(Jobs.class).warn("Cannot kill {}", job, e);
    }
  }
}
