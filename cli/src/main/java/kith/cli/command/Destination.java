package kith.cli.command;

import java.io.IOException;
import java.util.UUID;
import kith.cli.folder.Access;
import kith.cli.folder.Janitor;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file or folder that a command creates. It appears whole, and never in place of another unasked.
 */
final class Destination {
  private final FileSystem fs;
  private final Path path;
  private final Configuration conf;

  /** Fills a draft. */
  interface Writer {
    void write(FileSystem fs, Path draft) throws IOException;
  }

  Destination(Configuration conf, Path wanted, boolean overwrite) throws IOException {
    this.conf = conf;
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
    Access access = new Access(conf, fs);
    access.createFolder(path.getParent());
    try (Janitor unused = new Janitor(conf, draft)) {
      access.createPrivate(draft);
      Path made = new Path(draft, "draft");
      writer.write(fs, made);
      access.release(made);
      fs.delete(path, false);
      Locations.move(fs, made, path);
    }
  }

  @Override
  public String toString() {
    return Locations.show(path);
  }
}
