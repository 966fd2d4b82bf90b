package kith.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A lock on a shared file system: a file that its holder keeps touching. Whoever finds it untouched
 * for a while takes it over. That is judged by watching, so no two clocks have to agree.
 */
final class LeaseLock implements FolderLock {
  private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(30);
  private static final int BEATS_PER_PATIENCE = 10;

  private final FileSystem fs;
  private final Path file;
  private final byte[] token = UUID.randomUUID().toString().getBytes(UTF_8);
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("kith-lock").build());

  private LeaseLock(FileSystem fs, Path file) {
    this.fs = fs;
    this.file = file;
  }

  static @Nullable FolderLock tryAcquire(Configuration conf, Path file) throws IOException {
    long patience =
        conf.getTimeDuration(
            "kith.lock.patience", DEFAULT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    long beat = patience / BEATS_PER_PATIENCE;
    LeaseLock lock = new LeaseLock(file.getFileSystem(conf), file);
    if (!lock.create() && !(lock.removeIfAbandoned(beat) && lock.create())) {
      return null;
    }
    Future<?> unused =
        lock.heart.scheduleWithFixedDelay(lock::touch, beat, beat, TimeUnit.MILLISECONDS);
    return lock;
  }

  /**
   * Whether a lock in this folder could be renewed. Object stores keep no times that a client sets.
   */
  static boolean isRenewableIn(FileSystem fs, Path folder) throws IOException {
    Path probe = new Path(folder, "probe-" + UUID.randomUUID());
    fs.create(probe).close();
    try {
      long created = fs.getFileStatus(probe).getModificationTime();
      fs.setTimes(probe, created - Duration.ofHours(1).toMillis(), -1);
      return fs.getFileStatus(probe).getModificationTime() < created;
    } finally {
      fs.delete(probe, false);
    }
  }

  private boolean create() throws IOException {
    try (OutputStream out = fs.create(file, false)) {
      out.write(token);
      return true;
    } catch (IOException e) {
      if (fs.exists(file)) {
        return false;
      }
      throw e;
    }
  }

  private boolean removeIfAbandoned(long beat) throws IOException {
    try {
      long touched = fs.getFileStatus(file).getModificationTime();
      for (int i = 0; i < BEATS_PER_PATIENCE; i++) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(beat));
        if (fs.getFileStatus(file).getModificationTime() != touched) {
          return false;
        }
      }
      // If two take over at once, one of them fails in verify() before it commits anything.
      return fs.delete(file, false);
    } catch (FileNotFoundException released) {
      return true;
    }
  }

  private void touch() {
    try {
      fs.setTimes(file, System.currentTimeMillis(), -1);
    } catch (IOException e) {
      LoggerFactory.getLogger(LeaseLock.class).warn("Cannot renew {}", file, e);
    }
  }

  private boolean isHeld() throws IOException {
    try (InputStream in = fs.open(file)) {
      return Arrays.equals(token, in.readAllBytes());
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public void verify() throws IOException {
    if (!isHeld()) {
      throw new IOException(
          "another run has taken over "
              + file.getParent().getParent()
              + "; this one changed nothing there");
    }
  }

  @Override
  public void close() throws IOException {
    heart.shutdownNow();
    if (isHeld()) {
      fs.delete(file, false);
    }
  }
}
