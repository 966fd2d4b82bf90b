package kith.mapreduce.compat;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;

/**
 * Catches why a local job failed in Hadoop's own code, as on a full disk. The runner only logs
 * that.
 */
public final class LocalRunnerFailures extends NullAppender {
  private static final ConcurrentMap<String, CompletableFuture<Throwable>> BY_JOB =
      new ConcurrentHashMap<>();
  private static final LocalRunnerFailures INSTANCE = new LocalRunnerFailures();

  private LocalRunnerFailures() {}

  static void listen() {
    Logger.getLogger(LocalJobRunner.class).addAppender(INSTANCE);
  }

  /** The runner logs the cause just after it marks the job as failed, so this waits a moment. */
  public static Optional<Throwable> of(JobID job) throws InterruptedException {
    try {
      return Optional.of(slot(job.toString()).get(2, TimeUnit.SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    }
  }

  @Override
  public synchronized void doAppend(LoggingEvent event) {
    if (event.getThrowableInformation() != null) {
      slot(event.getRenderedMessage()).complete(event.getThrowableInformation().getThrowable());
    }
  }

  private static CompletableFuture<Throwable> slot(String job) {
    return BY_JOB.computeIfAbsent(job, unused -> new CompletableFuture<>());
  }
}
