package kith.cli;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.RunWriter;
import kith.cluster.giraph.Giraph;
import kith.core.InputException;
import kith.core.hadoop.Embedded;
import kith.core.job.Jobs;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ShutdownHookManager;
import org.slf4j.LoggerFactory;

/** Everything that one command holds while it runs jobs, and lets go of however it ends. */
public final class Session implements Closeable {
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

  private final Closer resources = Closer.create();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread onSignal = new Thread(this::stop, "kith-stop");
  private final RunWriter writer;
  private final RunLog log;
  private final ProgressDisplay display;
  private final Jobs jobs;
  private final Giraph giraph;

  /** Locks the run's folder, and keeps the jobs' files inside it. */
  public Session(Terminal terminal, RunFolder run) throws IOException {
    Configuration conf = terminal.conf();
    try {
      writer = resources.register(new RunWriter(conf, run));
      java.nio.file.Path temporary = Files.createTempDirectory("kith-");
      resources.register(() -> FileUtil.fullyDelete(temporary.toFile()));
      if (Jobs.isEmbedded(conf)) {
        Embedded.configure(conf, temporary.toFile());
      }
      log = resources.register(new RunLog(conf, writer.draftLog(), temporary.toFile()));
      display = resources.register(new ProgressDisplay(terminal.err()));
      jobs = new Jobs(conf, writer.scratch(), display);
      giraph = resources.register(new Giraph(conf, temporary.toFile()));
      // Ahead of Hadoop's own hook, which closes the file systems.
      ShutdownHookManager.get().addShutdownHook(onSignal, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    } catch (IOException | RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  public Jobs jobs() {
    return jobs;
  }

  public Giraph giraph() {
    return giraph;
  }

  public RunWriter writer() {
    return writer;
  }

  public ProgressDisplay display() {
    return display;
  }

  /** Work that may fail. */
  public interface Body<T> {
    T run() throws IOException;
  }

  /** Does the work. A failure that is not the user's is logged whole, and says where. */
  public <T> T guarded(Body<T> body) throws IOException {
    try {
      return body.run();
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      LoggerFactory.getLogger(Session.class).error("The run failed", e);
      e.addSuppressed(new LogHint(writer.draftLog()));
      throw e;
    }
  }

  void publish(Results results, Object summary) throws IOException {
    giraph.close();
    log.close();
    writer.publish(results, summary);
    writer.replace(writer.draftLog(), RunFolder.LOG);
    if (results.profiles() != null) {
      writer.markComplete();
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
