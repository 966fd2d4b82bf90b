package kith.mapreduce.submit;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.net.URI;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/** The Java that a job's containers run: the nodes' own, or one that travels with the job. */
public final class JavaRuntime {
  public static final String OPTION = "--runtime";

  /** The Hadoop setting behind the option: an archive from {@code scripts/runtime}. */
  public static final String ARCHIVE = "kith.runtime";

  private static final String FOLDER = "kith-runtime";

  /** Kith sets single variables in these, which leaves the cluster's own lists in place. */
  private static final ImmutableList<String> ENVIRONMENTS =
      ImmutableList.of(MRJobConfig.MR_AM_ENV, MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV);

  private JavaRuntime() {}

  public static void configure(Job job) throws IOException {
    Configuration conf = job.getConfiguration();
    // The web framework in the application master of Hadoop 3.3 cannot start on Java 17 without
    // this.
    conf.set(
        MRJobConfig.MR_AM_COMMAND_OPTS,
        conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS)
            + " --add-opens=java.base/java.lang=ALL-UNNAMED");
    // On Java 25 a thread does not inherit its starter's user. Without Kerberos, those of Giraph
    // and of the application master would act as the node's account.
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    ENVIRONMENTS.forEach(environment -> conf.set(environment + ".HADOOP_USER_NAME", user));
    if (conf.getTrimmed(ARCHIVE, "").isEmpty()) {
      return;
    }
    Path given = Locations.parse(conf.getTrimmed(ARCHIVE));
    FileSystem fs = given.getFileSystem(conf);
    Path archive = fs.makeQualified(given);
    InputException.require(
        fs.exists(archive), OPTION + " " + Locations.show(archive) + ": no such file");
    InputException.require(
        !Locations.isLocal(archive),
        OPTION + " " + Locations.show(archive) + " is on this machine alone; put it on HDFS");
    job.addCacheArchive(URI.create(archive.toUri() + "#" + FOLDER));
    ENVIRONMENTS.forEach(environment -> conf.set(environment + ".JAVA_HOME", "./" + FOLDER));
  }
}
