package kith.cli.folder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Keeps two commands from writing to one run. A holder that dies does not keep it. */
interface FolderLock extends Closeable {
  static FolderLock acquire(Configuration conf, Path file, String run) throws IOException {
    FolderLock lock =
        Locations.isLocal(file) ? OfProcess.tryAcquire(file) : LeaseLock.tryAcquire(conf, file);
    if (lock == null) {
      throw new InputException(
          run + " is in use by another run of Kith; wait for it, or use another folder");
    }
    return lock;
  }

  /** Throws if the lock has been lost. */
  default void verify() throws IOException {}

  /** The operating system's lock, which ends with its process. */
  record OfProcess(FileChannel channel, String file) implements FolderLock {
    /** Closing a second channel on a file would release this process's lock on it. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    static @Nullable FolderLock tryAcquire(Path path) throws IOException {
      String file = path.toUri().getPath();
      FileChannel channel =
          HELD.contains(file)
              ? null
              : FileChannel.open(
                  Paths.get(file), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel != null && channel.tryLock() == null) {
        channel.close();
        return null;
      }
      return channel != null && HELD.add(file) ? new OfProcess(channel, file) : null;
    }

    @Override
    public void close() throws IOException {
      HELD.remove(file);
      channel.close();
    }
  }
}
