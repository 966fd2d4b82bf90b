package kith.mapreduce.submit;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * A job on YARN, followed through the ResourceManager alone. MapReduce's own client asks the
 * application master and then the history server, and fails if the first dies or either lies behind
 * a firewall.
 */
public final class YarnJob implements SubmittedJob {
  private static final Pattern MASTER_EXIT =
      Pattern.compile("AM Container for \\S+ exited with\\s+exitCode: (-?\\d+)");
  private static final Pattern OLD_JAVA =
      Pattern.compile(
          "UnsupportedClassVersionError|Unrecognized option: --add-opens|Unsupported class file|bin/java: No such file");

  private final YarnClient yarn = YarnClient.createYarnClient();
  private final ApplicationId id;

  public YarnJob(Job job) {
    id =
        ApplicationId.newInstance(
            Long.parseLong(job.getJobID().getJtIdentifier()), job.getJobID().getId());
    yarn.init(job.getConfiguration());
    yarn.start();
  }

  @Override
  public Status status() throws IOException {
    ApplicationReport report;
    try {
      report = yarn.getApplicationReport(id);
    } catch (YarnException e) {
      throw new IOException("cannot follow " + id + ": " + e.getMessage(), e);
    }
    JobStatus.State state =
        switch (report.getFinalApplicationStatus()) {
          case SUCCEEDED -> JobStatus.State.SUCCEEDED;
          case KILLED -> JobStatus.State.KILLED;
          case FAILED, ENDED -> JobStatus.State.FAILED;
          case UNDEFINED ->
              report.getYarnApplicationState() == YarnApplicationState.RUNNING
                  ? JobStatus.State.RUNNING
                  : JobStatus.State.PREP;
        };
    return new Status(
        state,
        report.getProgress(),
        report.getQueue(),
        state != JobStatus.State.FAILED && state != JobStatus.State.KILLED
            ? ""
            : diagnosis(Strings.nullToEmpty(report.getDiagnostics()))
                + "; see `yarn logs -applicationId "
                + id
                + "`");
  }

  static String diagnosis(String diagnostics) {
    Matcher exit = MASTER_EXIT.matcher(diagnostics);
    if (OLD_JAVA.matcher(diagnostics).find()) {
      return "its application master needs Java 17, which the node lacks. Build a runtime with scripts/runtime, and give it with "
          + JavaRuntime.OPTION;
    }
    if (diagnostics.contains("beyond physical memory")
        || diagnostics.contains("OutOfMemoryError")) {
      return "its application master ran out of memory; raise -D "
          + MRJobConfig.MR_AM_VMEM_MB
          + ", and the -Xmx of "
          + MRJobConfig.MR_AM_COMMAND_OPTS;
    }
    if (exit.find() && exit.group(1).equals(String.valueOf(ContainerExitStatus.INVALID))) {
      return "its application master could not start, because the node could not fetch the job's files";
    }
    if (exit.find(0) || diagnostics.contains("ApplicationMaster for attempt")) {
      return "its application master died"
          + (exit.find(0) ? " with exit code " + exit.group(1) : ", or its node was lost")
          + ". Run the command again with --resume";
    }
    return diagnostics
        .lines()
        .filter(line -> !line.isBlank())
        .findFirst()
        .orElse("Hadoop gave no cause");
  }

  @Override
  public void kill() throws IOException {
    try {
      yarn.killApplication(id);
    } catch (YarnException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    yarn.stop();
  }

  @Override
  public String toString() {
    return id.toString();
  }
}
