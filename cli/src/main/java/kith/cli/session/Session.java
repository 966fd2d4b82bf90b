package kith.cli.session;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import kith.cli.folder.Access;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.RunWriter;
import kith.cli.folder.ScratchCleaner;
import kith.cluster.giraph.Giraph;
import kith.core.Work;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Failures;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Everything that one command holds while it runs jobs, and lets go of however it ends. */
public final class Session implements Closeable {
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

  private final Closer resources = Closer.create();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread onSignal = new Thread(this::stop, "kith-stop");
  private final @Nullable RunWriter writer;
  private final Path logFile;
  private final RunLog log;
  private final ProgressDisplay display;
  private final Jobs jobs;
  private final Giraph giraph;
  private boolean failed;

  /** Locks a run's folder, and keeps the jobs' files inside it, from where they can be renamed. */
  public static Session writing(Terminal terminal, RunFolder run) throws IOException {
    return new Session(terminal, run);
  }

  /** For a command that changes no run. Its jobs' files go to a private temporary folder. */
  public static Session reading(Terminal terminal) throws IOException {
    return new Session(terminal, null);
  }

  private Session(Terminal terminal, @Nullable RunFolder run) throws IOException {
    Configuration conf = terminal.conf();
    try {
      writer = run == null ? null : resources.register(new RunWriter(conf, run));
      File temporary = Files.createTempDirectory("kith-").toFile();
      resources.register(new ScratchCleaner(conf, new Path(temporary.toURI())));
      if (Embedded.isOn(conf)) {
        Embedded.configure(conf, temporary);
      }
      logFile = writer != null ? writer.draftLog() : temporaryLog();
      log = resources.register(new RunLog(conf, logFile, temporary));
      display = resources.register(new ProgressDisplay(terminal.err()));
      jobs =
          new Jobs(
              conf, writer != null ? writer.scratch() : privateScratch(conf, temporary), display);
      giraph = new Giraph(conf, temporary);
      // Ahead of Hadoop's own hook, which closes the file systems.
      ShutdownHookManager.get().addShutdownHook(onSignal, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    } catch (IOException | RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  /** A log that stays only if the command fails. */
  private Path temporaryLog() throws IOException {
    java.nio.file.Path file = Files.createTempFile("kith-", ".log");
    resources.register(() -> {
      if (!failed) {
        Files.delete(file);
      }
    });
    return new Path(file.toUri());
  }

  private Path privateScratch(Configuration conf, File temporary) throws IOException {
    if (Embedded.isOn(conf)) {
      return new Path(new File(temporary, "scratch").toURI());
    }
    FileSystem fs = FileSystem.get(conf);
    Path scratch = fs.makeQualified(new Path(".kith-" + UUID.randomUUID()));
    resources.register(new ScratchCleaner(conf, scratch));
    new Access(conf, fs).createPrivate(scratch);
    return scratch;
  }

  public Jobs jobs() {
    return jobs;
  }

  public Giraph giraph() {
    return giraph;
  }

  public RunWriter writer() {
    return requireNonNull(writer);
  }

  public ProgressDisplay display() {
    return display;
  }

  /** Does the work. A failure that is not the user's is logged whole, and says where. */
  @CanIgnoreReturnValue
  public <T> T guarded(Work<T> body) throws IOException {
    try {
      return body.run();
    } catch (IOException | RuntimeException | Error e) {
      if (Failures.isInputFault(e)) {
        throw e;
      }
      LoggerFactory.getLogger(Session.class).error("The command failed", e);
      failed = true;
      e.addSuppressed(new LogHint(logFile));
      throw e;
    }
  }

  public void publish(Results results, Object summary) throws IOException {

    log.close();
    writer().publish(results, summary);
    writer().replace(logFile, RunFolder.LOG);
    if (results.profiles() != null) {
      writer().markComplete();
    }
  }

  /** On Ctrl-C: kills the jobs, which fails the command's thread, and lets that clean up. */
  private void stop() {
    jobs.stop();
    if (!Uninterruptibles.awaitUninterruptibly(closed, STOP_PATIENCE)) {
      LoggerFactory.getLogger(Session.class).warn("Exiting before the jobs have stopped");
    }
  }

  @Override
  public void close() throws IOException {
    try {
      resources.close();
    } finally {
      closed.countDown();
      if (!ShutdownHookManager.get().isShutdownInProgress()) {
        ShutdownHookManager.get().removeShutdownHook(onSignal);
      }
    }
  }
}
