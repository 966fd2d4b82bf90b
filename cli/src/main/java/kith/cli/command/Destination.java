package kith.cli.command;

import java.io.IOException;
import java.util.UUID;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A file or folder that a command creates. It appears whole, and never in place of another unasked.
 */
final class Destination {
  private final FileSystem fs;
  private final Path path;

  /** Fills a draft. */
  interface Writer {
    void write(FileSystem fs, Path draft) throws IOException;
  }

  Destination(Configuration conf, Path wanted, boolean overwrite) throws IOException {
    fs = wanted.getFileSystem(conf);
    path = fs.makeQualified(wanted);
    if (fs.exists(path)
        && !(fs.getFileStatus(path).isDirectory() ? fs.listStatus(path).length == 0 : overwrite)) {
      throw new InputException(this + " already exists; remove it or choose another path");
    }
  }

  Path path() {
    return path;
  }

  void create(Writer writer) throws IOException {
    Path draft = new Path(path.getParent(), ".kith-" + UUID.randomUUID());
    try {
      // In a private folder, so that no other user can open it before it has its own permissions.
      fs.mkdirs(draft, FsPermission.createImmutable((short) 0700));
      Path made = new Path(draft, "draft");
      writer.write(fs, made);
      if (Locations.isLocal(path)) {
        fs.setPermission(
            made,
            FsPermission.createImmutable(
                (short) (fs.getFileStatus(made).isDirectory() ? 0700 : 0600)));
      }
      fs.delete(path, false);
      Locations.move(fs, made, path);
    } finally {
      fs.delete(draft, true);
    }
  }

  @Override
  public String toString() {
    return Locations.show(path);
  }
}
