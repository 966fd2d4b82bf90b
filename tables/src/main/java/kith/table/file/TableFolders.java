package kith.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.config.Table;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Finds a table's files, and reads what the folders around them say. */
public final class TableFolders {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern HIVE_ACID =
      Pattern.compile("(?:delete_)?delta_\\d+_\\d+.*|base_\\d{7,}.*");

  private TableFolders() {}

  /** The files of a file, folder or glob, in order of name. */
  public static List<FileStatus> list(Configuration conf, Table table) throws IOException {
    Path path = new Path(table.path());
    FileSystem fs = Locations.forTasks(conf, path);
    // A name such as "export [1].csv" is itself before it is a pattern.
    FileStatus[] matches =
        fs.exists(path)
            ? new FileStatus[] {fs.getFileStatus(path)}
            : fs.globStatus(path, TableFolders::isData);
    if (matches == null || matches.length == 0) {
      throw new InputException(
          "table '" + table.name() + "': no such file: " + Locations.show(path));
    }
    List<FileStatus> files = new ArrayList<>();
    addFiles(fs, matches, files);
    return files;
  }

  private static void addFiles(FileSystem fs, FileStatus[] entries, List<FileStatus> files)
      throws IOException {
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        addFiles(fs, fs.listStatus(entry.getPath(), TableFolders::isData), files);
      } else {
        files.add(entry);
      }
    }
  }

  /** As in Spark, a name that starts with a dot or _ is not data, unless it names a partition. */
  private static boolean isData(Path path) {
    String name = path.getName();
    return !name.startsWith(".") && (!name.startsWith("_") || name.contains("="));
  }

  /** The columns that folders such as {@code year=2016} give a file, found in any letter case. */
  public static SortedMap<String, String> partitionValues(Path file) {
    SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(folder.getName());
      if (parts.size() == 2 && !parts.get(0).isEmpty()) {
        values.putIfAbsent(
            unescape(parts.get(0)),
            parts.get(1).equals(NULL_PARTITION) ? "" : unescape(parts.get(1)));
      }
    }
    return values;
  }

  /** Hive and Arrow escape with %XX, and leave a plus sign as it is. */
  private static String unescape(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /**
   * Refuses files of a table format that keeps deleted rows on disk and lists the live ones apart.
   */
  public static void requirePlainFiles(Configuration conf, Table table, List<FileStatus> files)
      throws IOException {
    Set<Path> seen = new HashSet<>();
    for (FileStatus file : files) {
      for (Path folder = file.getPath().getParent();
          folder != null && seen.add(folder);
          folder = folder.getParent()) {
        String format = transactionalFormat(folder.getFileSystem(conf), folder);
        if (format != null) {
          throw new InputException(
              "table '"
                  + table.name()
                  + "': "
                  + Locations.show(folder)
                  + " belongs to "
                  + format
                  + " table, whose files also hold deleted and replaced rows; export its live rows as Parquet, Avro or text");
        }
      }
    }
  }

  private static @Nullable String transactionalFormat(FileSystem fs, Path folder)
      throws IOException {
    if (HIVE_ACID.matcher(folder.getName()).matches()) {
      return "a Hive ACID";
    }
    try {
      if (fs.exists(new Path(folder, "_delta_log"))) {
        return "a Delta";
      }
      if (fs.exists(new Path(folder, ".hoodie"))) {
        return "a Hudi";
      }
      Path metadata = new Path(folder, "metadata");
      return fs.exists(metadata)
              && fs.listStatus(metadata, file -> file.getName().contains(".metadata.json")).length
                  > 0
          ? "an Iceberg"
          : null;
    } catch (AccessControlException | AccessDeniedException aboveTheUsersReach) {
      return null;
    }
  }

  /** Whether the job that wrote a table's folder marked it as finished. */
  public static boolean isMarkedComplete(Configuration conf, Table table) throws IOException {
    Path path = new Path(table.path());
    FileSystem fs = path.getFileSystem(conf);
    return fs.exists(new Path(fs.exists(path) ? path : path.getParent(), "_SUCCESS"));
  }
}
