package kith.core.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * Makes one file of the pieces that tasks wrote. HDFS only chains their blocks, so no byte passes
 * through the driver.
 */
public final class Fragments {
  private static final int BUFFER_BYTES = 1 << 16;

  private Fragments() {}

  /** Joins rows of CSV under a header. */
  public static void joinCsv(
      Configuration conf, List<String> header, List<FileStatus> rows, Path file)
      throws IOException {
    Path first = file.suffix(".header");
    try (CsvOutput csv = new CsvOutput(FileChecksum.create(conf, first))) {
      csv.row(header);
    }
    FileSystem fs = first.getFileSystem(conf);
    join(
        conf,
        ImmutableList.<FileStatus>builder().add(fs.getFileStatus(first)).addAll(rows).build(),
        file);
    fs.delete(first, false);
    fs.delete(first.suffix(FileChecksum.SIDECAR), false);
  }

  /**
   * The fragments come from {@link FileChecksum#create}, lie on the file's own file system, and may
   * be used up. The file gets a sidecar.
   */
  public static void join(Configuration conf, List<FileStatus> fragments, Path file)
      throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    List<FileStatus> filled = fragments.stream().filter(fragment -> fragment.getLen() > 0).toList();
    // HDFS cannot chain encrypted or striped blocks, and the local file system only pretends to.
    if (filled.size() > 1
        && !Locations.isLocal(fs.makeQualified(file))
        && fs.hasPathCapability(file, CommonPathCapabilities.FS_CONCAT)
        && filled.stream()
            .noneMatch(fragment -> fragment.isEncrypted() || fragment.isErasureCoded())) {
      chain(fs, filled, file);
      return;
    }
    try (OutputStream out = FileChecksum.create(conf, file)) {
      for (FileStatus fragment : filled) {
        try (InputStream in = fs.open(fragment.getPath())) {
          IOUtils.copyBytes(in, out, BUFFER_BYTES);
        }
      }
    }
  }

  private static void chain(FileSystem fs, List<FileStatus> fragments, Path file)
      throws IOException {
    FileChecksum whole = new FileChecksum(0, FileChecksum.checksumOf(new byte[0]));
    Path[] inOneFolder = new Path[fragments.size()];
    for (int i = 0; i < inOneFolder.length; i++) {
      whole = whole.followedBy(FileChecksum.fromSidecar(fs, fragments.get(i)));
      inOneFolder[i] = i == 0 ? file : file.suffix("." + i);
      Locations.move(fs, fragments.get(i).getPath(), inOneFolder[i]);
    }
    fs.concat(file, Arrays.copyOfRange(inOneFolder, 1, inOneFolder.length));
    FileChecksum.writeSidecar(fs, file, requireNonNull(whole.checksum()));
  }
}
