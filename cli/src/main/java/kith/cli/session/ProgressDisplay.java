package kith.cli.session;

import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import java.io.Closeable;
import java.io.PrintWriter;
import kith.mapreduce.Progress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows each stage's progress: one moving line on a terminal, and a line for each job in a file.
 */
public final class ProgressDisplay implements Progress, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ProgressDisplay.class);
  private static final String ERASE_LINE = "\r\033[K";
  private static final int BAR_WIDTH = 20;
  private static final long REDRAW_MILLIS = 100;

  private final PrintWriter err;
  private final boolean live = Boolean.getBoolean("kith.terminal");
  private final Stopwatch watch = Stopwatch.createUnstarted();
  private String stage = "";
  private String shownJob = "";
  private long drawnAt;
  private boolean lineOpen;

  public ProgressDisplay(PrintWriter err) {
    this.err = err;
  }

  public void start(String name) {
    stage = Strings.padEnd(name + " ", 9, ' ');
    shownJob = "";
    watch.reset().start();
  }

  @Override
  public synchronized void update(String job, double fraction) {
    long now = watch.elapsed().toMillis();
    boolean isNew = !job.equals(shownJob);
    shownJob = job;
    if (isNew) {
      LOG.info("{}{}", stage, job);
    }
    if (live && (isNew || now - drawnAt >= REDRAW_MILLIS)) {
      drawnAt = now;
      lineOpen = true;
      err.print(ERASE_LINE + stage + bar(fraction, now) + " " + now / 1000 + " s  " + job);
      err.flush();
    } else if (!live && isNew) {
      err.println(stage + job);
    }
  }

  private static String bar(double fraction, long millis) {
    String filled =
        Double.isNaN(fraction)
            ? " ".repeat((int) (millis / REDRAW_MILLIS % (BAR_WIDTH - 2))) + "###"
            : "#".repeat((int) (Math.min(1, fraction) * BAR_WIDTH));
    return "[" + Strings.padEnd(filled, BAR_WIDTH, ' ') + "]";
  }

  public void done(double seconds) {
    finish("done in " + Math.round(seconds * 10) / 10.0 + " s");
  }

  public void reused(String name) {
    start(name);
    finish("unchanged, reused");
  }

  private void finish(String outcome) {
    close();
    LOG.info("{}{}", stage, outcome);
    err.println(stage + outcome);
  }

  @Override
  public synchronized void close() {
    if (lineOpen) {
      err.print(ERASE_LINE);
      lineOpen = false;
    }
  }
}
