package kith.cli.folder;

import com.google.common.collect.Lists;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Deletes a local scratch folder, which holds whole keys, even if this JVM is killed. It is a shell
 * that waits for the end of its input, and the operating system ends that with the JVM.
 */
public final class ScratchCleaner implements Closeable {
  private static final String SCRIPT = "trap '' HUP INT TERM; read -r _; rm -rf -- \"$1\"";
  private static final String SETSID = "/usr/bin/setsid";

  private final FileSystem fs;
  private final Path folder;
  private final @Nullable Process shell;

  /** On any other file system the folder is only deleted on closing. */
  public ScratchCleaner(Configuration conf, Path folder) throws IOException {
    this.fs = folder.getFileSystem(conf);
    this.folder = folder;
    List<String> command =
        Lists.newArrayList("/bin/sh", "-c", SCRIPT, "kith-cleaner", folder.toUri().getPath());
    if (new File(SETSID).canExecute()) {
      command.add(0, SETSID); // So it also outlives a kill of the whole process group.
    }
    shell =
        Locations.isLocal(folder)
            ? new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true)
                .start()
            : null;
  }

  @Override
  public void close() throws IOException {
    try {
      fs.delete(folder, true);
    } finally {
      if (shell != null) {
        shell.getOutputStream().close();
      }
    }
  }
}
