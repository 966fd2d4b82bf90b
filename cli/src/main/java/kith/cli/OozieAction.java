package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kith.cli.folder.RunFolder;
import kith.core.storage.Locations;
import kith.mapreduce.task.Failures;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The main class of the workflow's actions. Oozie wants an exception for a failure and no exit, and
 * cannot pass an empty argument, a list of arguments, or the last run that succeeded.
 */
public final class OozieAction {
  private static final String OPTIONS = "--options=";
  private static final String HISTORY = "--history=";
  private static final String OUTPUT = "--output=";

  private OozieAction() {}

  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();
    // It has the cluster's addresses, and the tag by which Oozie finds our jobs to kill them.
    conf.addResource(new Path(new File(System.getProperty("oozie.action.conf.xml")).toURI()));
    String tokens = System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null) {
      conf.set(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, tokens);
    }
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
    try {
      Kith.call(conf, out, out, expand(conf, List.of(args)).toArray(String[]::new));
    } catch (IOException | RuntimeException | Error e) {
      throw new IOException(Failures.describe(e), e);
    }
  }

  static List<String> expand(Configuration conf, List<String> args) throws IOException {
    List<String> words = new ArrayList<>();
    for (String arg : args) {
      if (arg.matches("--[a-z]+=")) {
        continue; // A property that was not set.
      }
      if (arg.startsWith(OPTIONS)) {
        Splitter.on(CharMatcher.whitespace())
            .omitEmptyStrings()
            .split(arg.substring(OPTIONS.length()))
            .forEach(words::add);
      } else if (arg.startsWith(HISTORY)) {
        String output =
            args.stream().filter(other -> other.startsWith(OUTPUT)).findFirst().orElseThrow();
        lastGoodRun(
                conf,
                new Path(arg.substring(HISTORY.length())),
                new Path(output.substring(OUTPUT.length())))
            .ifPresent(run -> words.add("--previous=" + run));
      } else {
        words.add(arg);
      }
    }
    return words;
  }

  /** The latest published day before this one that has a run of the same algorithm. */
  private static Optional<Path> lastGoodRun(Configuration conf, Path history, Path output)
      throws IOException {
    FileSystem fs = history.getFileSystem(conf);
    for (FileStatus day :
        Lists.reverse(
            fs.exists(history) ? Locations.list(conf, history, "") : List.<FileStatus>of())) {
      Path run = new Path(day.getPath(), output.getName());
      if (day.isDirectory()
          && day.getPath().getName().compareTo(output.getParent().getName()) < 0
          && fs.exists(new Path(day.getPath(), RunFolder.SUCCESS))
          && fs.exists(new Path(run, RunFolder.SUCCESS))) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }
}
