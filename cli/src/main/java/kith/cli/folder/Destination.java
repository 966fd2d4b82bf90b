package kith.cli.folder;

import java.io.IOException;
import java.util.UUID;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file or folder that a command creates. It appears whole, and never in place of another unasked.
 */
public final class Destination {
  private final FileSystem fs;
  private final Path path;
  private final Configuration conf;

  /**
   * Writes the content at a temporary path, which takes the destination's name once it is whole.
   */
  public interface Writer {
    void write(FileSystem fs, Path draft) throws IOException;
  }

  public Destination(Configuration conf, Path wanted, boolean overwrite) throws IOException {
    this.conf = conf;
    fs = wanted.getFileSystem(conf);
    path = fs.makeQualified(wanted);
    if (fs.exists(path)
        && !(fs.getFileStatus(path).isDirectory() ? fs.listStatus(path).length == 0 : overwrite)) {
      throw new InputException(this + " already exists; remove it or choose another path");
    }
  }

  public Path path() {
    return path;
  }

  public void create(Writer writer) throws IOException {
    Path draft = new Path(path.getParent(), ".kith-" + UUID.randomUUID());
    Access access = new Access(conf, fs);
    access.createFolder(path.getParent());
    try (ScratchCleaner unused = new ScratchCleaner(conf, draft)) {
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
