package kith.mapreduce.task;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.regex.Pattern;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.core.storage.Serialized;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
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
  private static final String MEMORY = "memory-";

  /** Hadoop's and the JDK's words for a client that has neither a ticket nor a token. */
  private static final Pattern NO_TICKET =
      Pattern.compile(
          "Client cannot authenticate via|Failed to find any Kerberos tgt|Ticket expired|Token can be issued only with kerberos");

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
      Serialized.write(conf, draft, describe(failure));
      boolean outOfMemory =
          Throwables.getCausalChain(failure).stream().anyMatch(OutOfMemoryError.class::isInstance);
      Path named =
          new Path(
              folder,
              (isInputFault(failure) ? INPUT : outOfMemory ? MEMORY : OTHER)
                  + context.getTaskAttemptID());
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
        throw new InputException(describe(failure));
      }
      LOG.error("{} failed", job, failure);
      throw new JobFailedException(job + " failed: " + describe(failure));
    }
    List<Path> recorded = recorded(conf);
    for (Path file : recorded) {
      if (file.getName().startsWith(INPUT)) {
        throw new InputException(Serialized.read(conf, file, String.class));
      }
    }
    for (Path file : recorded) {
      if (file.getName().startsWith(MEMORY)) {
        boolean inReducer =
            TaskAttemptID.forName(file.getName().substring(MEMORY.length())).getTaskType()
                == TaskType.REDUCE;
        throw new TaskOutOfMemoryException(
            job,
            inReducer,
            JobConf.parseMaximumHeapSizeMB(
                conf.get(inReducer ? MRJobConfig.REDUCE_JAVA_OPTS : MRJobConfig.MAP_JAVA_OPTS)));
      }
    }
  }

  /** The earliest cause that a task on the cluster recorded. */
  public static Optional<String> cause(Configuration conf) throws IOException {
    for (Path file : recorded(conf)) {
      if (file.getName().startsWith(OTHER)) {
        return Optional.of(Serialized.read(conf, file, String.class));
      }
    }
    return Optional.empty();
  }

  /** The earliest first. */
  private static List<Path> recorded(Configuration conf) throws IOException {
    Path folder = new Path(conf.getRaw(FOLDER));
    return Embedded.isOn(conf) || !folder.getFileSystem(conf).exists(folder)
        ? List.of()
        : Locations.list(conf, folder, "").stream()
            .sorted(Comparator.comparingLong(FileStatus::getModificationTime))
            .map(FileStatus::getPath)
            .toList();
  }

  /** Whether bad input is behind a failure, however many wrappers it has gained on its way. */
  public static boolean isInputFault(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause -> cause instanceof InputException || cause instanceof InvalidPathException);
  }

  /** One line that says what went wrong in this JVM and, where that is known, what to do. */
  public static String describe(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (NO_TICKET.matcher(String.valueOf(cause.getMessage())).find()) {
        return "the cluster uses Kerberos, and there is no valid ticket or token for it; run `kinit`, or under Oozie list every HDFS that the run uses in fileSystems";
      }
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
            + " MB; raise it with KITH_OPTS=-Xmx"
            + 2 * megabytes
            + "m, or for `hadoop jar` with HADOOP_CLIENT_OPTS";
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
