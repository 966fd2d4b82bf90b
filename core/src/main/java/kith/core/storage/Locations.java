package kith.core.storage;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Paths as users write and read them. */
public final class Locations {
  private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][\\w+.-]*:/.*");

  /** Hadoop's list of the file systems for which it gives a job tokens. */
  private static final String SERVERS = "mapreduce.job.hdfs-servers";

  private Locations() {}

  /**
   * A path's file system, which the tasks of later jobs may then use too. Under Kerberos they need
   * a token for it.
   */
  public static FileSystem forTasks(Configuration conf, Path path) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    Path root = fs.makeQualified(new Path("/"));
    if (!isLocal(root)) {
      Set<String> servers = new LinkedHashSet<>(conf.getTrimmedStringCollection(SERVERS));
      servers.add(root.toString());
      conf.setStrings(SERVERS, servers.toArray(String[]::new));
    }
    return fs;
  }

  /** Unlike Hadoop's parser, takes the colon of {@code run-12:30} as part of a name. */
  public static Path parse(String text) {
    return HAS_SCHEME.matcher(text).matches() || !text.contains(":")
        ? new Path(text)
        : new Path(null, null, text);
  }

  /** A path for a message: a local one has no scheme, and is relative if it is nearby. */
  public static String show(Path path) {
    if (!isLocal(path)) {
      return path.toString();
    }
    String here = new File("").getAbsolutePath() + "/";
    String whole = path.toUri().getPath();
    return whole.startsWith(here) ? whole.substring(here.length()) : whole;
  }

  /**
   * The way from a folder to a path, both qualified; the whole path if it is on another file
   * system.
   */
  public static String relative(Path folder, Path path) {
    URI from = folder.toUri();
    URI to = path.toUri();
    boolean sameFileSystem =
        from.getScheme().equals(to.getScheme())
            && Objects.equals(from.getAuthority(), to.getAuthority());
    return sameFileSystem
        ? Paths.get(from.getPath()).relativize(Paths.get(to.getPath())).toString()
        : path.toString();
  }

  /** Says why the JVM cannot name a file. It spells paths in the locale that it was started in. */
  public static String unspellable(String path) {
    return "the locale's encoding, "
        + System.getProperty("sun.jnu.encoding")
        + ", cannot spell '"
        + path
        + "'; set LC_ALL=C.UTF-8";
  }

  /** Whether a qualified path is on this machine's own disks. */
  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** Why a file would not open. Hadoop throws one exception for all three causes. */
  public static String whyUnreadable(FileSystem fs, Path file) throws IOException {
    if (!fs.exists(file)) {
      return "no such file";
    }
    return fs.getFileStatus(file).isDirectory() ? "it is a folder" : "permission denied";
  }

  /** The files of a folder whose names start with {@code prefix}, in order of name. */
  public static List<FileStatus> list(Configuration conf, Path folder, String prefix)
      throws IOException {
    FileStatus[] files =
        folder.getFileSystem(conf).listStatus(folder, path -> path.getName().startsWith(prefix));
    Arrays.sort(files);
    return List.of(files);
  }

  /** Renames, and fails where Hadoop would only return false. */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    if (fs.exists(to) || !fs.rename(from, to)) {
      throw new IOException("cannot move " + show(from) + " to " + show(to));
    }
  }

  /** Renames a file where that can be done, and else copies and deletes it. */
  public static void transfer(Configuration conf, Path from, Path to) throws IOException {
    FileSystem source = from.getFileSystem(conf);
    FileSystem target = to.getFileSystem(conf);
    target.mkdirs(to.getParent());
    // Nothing can be renamed into or out of one of HDFS's encryption zones.
    if (source.getUri().equals(target.getUri())
        && !source.getFileStatus(from).isEncrypted()
        && !target.getFileStatus(to.getParent()).isEncrypted()) {
      move(source, from, to);
    } else {
      FileUtil.copy(source, from, target, to, true, conf);
    }
  }
}
