package kith.mapreduce.testing;

import java.util.UUID;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Hadoop's local runner with all its files in one folder. */
public final class LocalJobs {
  private LocalJobs() {}

  public static Jobs in(java.nio.file.Path folder, String... settings) {
    Configuration conf = new Configuration();
    Embedded.useQuickLocalFiles(conf);
    Embedded.configure(conf, folder.resolve("hadoop").toFile());
    for (String setting : settings) {
      conf.set(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    return new Jobs(
        conf, path(folder.resolve("scratch-" + UUID.randomUUID())), (job, fraction) -> {});
  }

  public static Path path(java.nio.file.Path local) {
    return new Path(local.toUri());
  }
}
