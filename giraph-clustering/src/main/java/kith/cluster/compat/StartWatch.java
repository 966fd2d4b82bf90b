package kith.cluster.compat;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.mapreduce.Jobs;
import kith.mapreduce.submit.SubmittedJob;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;

/**
 * Giraph needs all its tasks at once. In a queue that is too small, those that started would hold
 * their containers and wait for the rest for ever. Each task signs in, and the driver counts them.
 */
public final class StartWatch implements Jobs.Watcher {
  static final String TIMEOUT = "kith.giraph.startTimeout";

  private static final String FOLDER = "kith.giraph.started";

  private final Configuration conf;
  private final Path folder;
  private final int tasks;
  private final Duration patience;
  private final Stopwatch waiting = Stopwatch.createUnstarted();
  private boolean allStarted;

  public StartWatch(Job job, int tasks) throws IOException {
    this.conf = job.getConfiguration();
    this.folder = new Path(Jobs.folderOf(job), "started");
    this.tasks = tasks;
    this.patience = patience(conf);
    conf.set(FOLDER, folder.toString());
    folder.getFileSystem(conf).mkdirs(folder);
  }

  static Duration patience(Configuration conf) {
    return Duration.ofSeconds(conf.getTimeDuration(TIMEOUT, 300, TimeUnit.SECONDS));
  }

  static void signIn(Task task) throws IOException {
    Path file = new Path(task.conf().getRaw(FOLDER), "task-" + task.index());
    file.getFileSystem(task.conf()).create(file).close();
  }

  @Override
  public double check(SubmittedJob.Status status) throws IOException {
    // A job that is still queued holds nothing, and waits its turn like any other.
    if (!allStarted && status.state() == JobStatus.State.RUNNING) {
      int started = Locations.list(conf, folder, "task-").size();
      allStarted = started == tasks;
      if (!waiting.isRunning()) {
        waiting.start();
      } else if (!allStarted && waiting.elapsed().compareTo(patience) > 0) {
        throw new InputException(
            "queue '"
                + status.queue()
                + "' started only "
                + started
                + " of the "
                + tasks
                + " containers that Giraph needs at once, in "
                + patience.toSeconds()
                + " s; lower --workers or mapreduce.map.memory.mb, use a larger queue, or raise "
                + TIMEOUT);
      }
    }
    return Double.NaN;
  }
}
