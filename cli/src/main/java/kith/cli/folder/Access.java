package kith.cli.folder;

import java.io.IOException;
import kith.core.InputException;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Who may read what Kith writes: its owner alone, and for results the group that they are shared
 * with.
 */
public final class Access {
  /** The Hadoop setting behind {@code --share-with}. */
  public static final String GROUP = "kith.shareWith";

  private static final FsPermission PRIVATE_FOLDER = FsPermission.createImmutable((short) 0700);

  private final FileSystem fs;
  private final @Nullable String group;

  public Access(Configuration conf, FileSystem fs) {
    this.fs = fs;
    this.group = conf.get(GROUP);
  }

  /** Makes every file of this command and of its tasks private from the start. */
  public static void keepPrivate(Configuration conf) {
    FsPermission.setUMask(conf, FsPermission.createImmutable((short) 0077));
  }

  /** Makes a folder for work in progress, or closes one that an earlier release left open. */
  public void createPrivate(Path folder) throws IOException {
    if (!fs.mkdirs(folder, PRIVATE_FOLDER)) {
      throw new IOException("permission denied, or no space");
    }
    fs.setPermission(folder, PRIVATE_FOLDER);
    if (group != null) {
      setGroup(
          folder,
          group); // It gives the group nothing, and shows before any work that it can be set.
    }
  }

  /**
   * Makes a folder for results and any that are missing above it. Those that exist stay as they
   * are.
   */
  public void createFolder(Path folder) throws IOException {
    if (!fs.exists(folder)) {
      createFolder(folder.getParent());
      createPrivate(folder);
      release(folder);
    }
  }

  /** Lets the group into a run's folder, if that was made for its owner alone. */
  void admitGroup(Path folder) throws IOException {
    if (group != null && fs.getFileStatus(folder).getPermission().equals(PRIVATE_FOLDER)) {
      setGroup(folder, group);
      fs.setPermission(folder, FsPermission.createImmutable((short) 0750));
    }
  }

  /** Gives a finished file, or a folder with all in it, the permissions of a result. */
  public void release(Path result) throws IOException {
    FileStatus status = fs.getFileStatus(result);
    if (result.getName().equals(StageFiles.SECRET)) {
      return;
    }
    if (group != null) {
      for (FileStatus entry : status.isDirectory() ? fs.listStatus(result) : new FileStatus[0]) {
        release(entry.getPath());
      }
      setGroup(result, group);
    }
    int mode = (status.isDirectory() ? 0750 : 0640) & (group == null ? 0700 : 0770);
    fs.setPermission(result, FsPermission.createImmutable((short) mode));
  }

  private void setGroup(Path path, String name) {
    try {
      fs.setOwner(path, null, name);
    } catch (IOException e) {
      throw new InputException(
          "--share-with "
              + name
              + ": cannot give files to that group; does it exist, and are you in it?");
    }
  }
}
