package kith.mapreduce.task;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.core.storage.Serialized;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the cause of a task's failure to the driver, which Hadoop tells only that a job failed.
 */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
  private static final String FOLDER = "kith.failures.folder";
  private static final String INPUT = "input-";
  private static final String OTHER = "other-";

  /** For tasks in the driver's own JVM, which can thus report even that the disk is full. */
  private static final ConcurrentMap<String, Throwable> IN_PROCESS = new ConcurrentHashMap<>();

  private Failures() {}

  public static void collectIn(Configuration conf, Path folder) {
    conf.set(FOLDER, folder.toString());
  }

  public static void record(TaskAttemptContext context, Throwable failure) {
    Configuration conf = context.getConfiguration();
    if (Embedded.isOn(conf)) {
      IN_PROCESS.putIfAbsent(conf.getRaw(FOLDER), failure);
      return;
    }
    Path folder = new Path(conf.getRaw(FOLDER));
    Path draft = new Path(folder, "_" + context.getTaskAttemptID());
    try {
      Serialized.write(conf, draft, describe(failure, false));
      Path named =
          new Path(folder, (isInputFault(failure) ? INPUT : OTHER) + context.getTaskAttemptID());
      folder.getFileSystem(conf).rename(draft, named);
    } catch (IOException e) {
      LOG.warn("Cannot record the failure; the driver will use Hadoop's diagnostics", e);
    }
  }

  /** Throws if a task has met a fault that no further attempt could get past. */
  public static void throwIfHopeless(Configuration conf, String job) throws IOException {
    Throwable failure = IN_PROCESS.get(conf.getRaw(FOLDER));
    if (failure != null) {
      if (isInputFault(failure)) {
        throw new InputException(describe(failure, true));
      }
      LOG.error("{} failed", job, failure);
      throw new JobFailedException(job + " failed: " + describe(failure, true));
    }
    Optional<String> fault = Embedded.isOn(conf) ? Optional.empty() : first(conf, INPUT);
    if (fault.isPresent()) {
      throw new InputException(fault.get());
    }
  }

  /** The earliest cause that a task on the cluster recorded. */
  public static Optional<String> cause(Configuration conf) throws IOException {
    return first(conf, OTHER);
  }

  private static Optional<String> first(Configuration conf, String prefix) throws IOException {
    Path folder = new Path(conf.getRaw(FOLDER));
    if (!folder.getFileSystem(conf).exists(folder)) {
      return Optional.empty();
    }
    Optional<FileStatus> file =
        Locations.list(conf, folder, prefix).stream()
            .min(Comparator.comparingLong(FileStatus::getModificationTime));
    return file.isEmpty()
        ? Optional.empty()
        : Optional.of(Serialized.read(conf, file.get().getPath(), String.class));
  }

  /** Whether bad input is behind a failure, however many wrappers it has gained on its way. */
  public static boolean isInputFault(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause -> cause instanceof InputException || cause instanceof InvalidPathException);
  }

  /** One line that says what went wrong and, for memory, what to raise. */
  public static String describe(Throwable failure, boolean inDriver) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof InputException || cause instanceof JobFailedException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof InvalidPathException path) {
        return Locations.unspellable(path.getInput());
      }
      if (cause instanceof OutOfMemoryError) {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory with a heap of "
            + megabytes
            + " MB; raise it with "
            + (inDriver
                ? "KITH_OPTS=-Xmx" + 2 * megabytes + "m"
                : "-D mapreduce.map.memory.mb=N -D mapreduce.reduce.memory.mb=N, or use more --workers");
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    String text =
        root instanceof IOException && root.getMessage() != null
            ? root.getMessage()
            : root.toString();
    return text.lines().findFirst().orElse(text);
  }
}
