package kith.mapreduce.task;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Tells Hadoop that a task is alive for as long as its thread computes, so that no long loop has
 * to. A thread that only waits uses no processor time, and Hadoop still ends that task in due
 * course.
 */
final class Heartbeat implements AutoCloseable {
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("kith-heartbeat").build());

  private final long thread = Thread.currentThread().getId();
  private final Runnable signal;
  private final Future<?> beating;
  private long lastNanos;

  /** Watches the calling thread. */
  Heartbeat(Duration period, Runnable signal) {
    this.signal = signal;
    beating =
        TIMER.scheduleWithFixedDelay(
            this::beat, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void beat() {
    long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread);
    // A JVM that cannot measure the time gives -1.
    if (nanos != lastNanos || nanos < 0) {
      signal.run();
    }
    lastNanos = nanos;
  }

  @Override
  public void close() {
    beating.cancel(false);
  }
}
