package kith.mapreduce.compat;

import com.google.common.primitives.Longs;
import com.google.common.reflect.Reflection;
import java.io.File;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Settings that make Hadoop's local runner use every core and start a job in milliseconds. */
public final class Embedded {
  private Embedded() {}

  /** Whether jobs run in this JVM, and not on a cluster. */
  public static boolean isOn(Configuration conf) {
    return MRConfig.LOCAL_FRAMEWORK_NAME.equals(
        conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
  }

  /** Call this before the first local file is opened, because Hadoop caches its file systems. */
  public static void useQuickLocalFiles(Configuration conf) {
    // Its first use reloads every Configuration, which costs nothing while none has been read.
    Reflection.initialize(JobConf.class);
    conf.setClass("fs.file.impl", QuickLocalFileSystem.class, FileSystem.class);
  }

  /** Keeps all of Hadoop's temporary files in one folder, so that two runs share nothing. */
  public static void configure(Configuration conf, File temporary) {
    LocalRunnerFailures.listen();
    dropYarnDefaults(conf);

    int cores = Runtime.getRuntime().availableProcessors();
    conf.set("hadoop.tmp.dir", temporary.getPath());
    conf.set(MRConfig.LOCAL_DIR, new File(temporary, "local").getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", new File(temporary, "staging").getPath());
    conf.set("mapreduce.jobtracker.system.dir", new File(temporary, "system").getPath());
    conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, cores);
    conf.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, cores);
    conf.setInt(CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, 1 << 16);
    conf.setBoolean(Job.USED_GENERIC_PARSER, true);
    conf.setInt(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
    // Each reducer takes the whole heap for its own unless it is told its share.
    conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heapPerTask() / 3);
    // What was fetched into memory need not go to disk again before it is reduced.
    conf.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1);
    conf.setFloat(MRJobConfig.SHUFFLE_MERGE_PERCENT, 0.95f);
    conf.setFloat(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0.45f);
    conf.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.95f);
  }

  /**
   * They are half of the settings, which every job writes and parses twice and every task copies.
   */
  private static void dropYarnDefaults(Configuration conf) {
    // Its first use reloads every Configuration, which would bring them back.
    Reflection.initialize(JobConf.class);
    for (Map.Entry<String, String> setting : conf) {
      if (Arrays.equals(
          conf.getPropertySources(setting.getKey()), new String[] {"yarn-default.xml"})) {
        conf.unset(setting.getKey());
      }
    }
  }

  /** Gives a job's mappers a sort buffer that holds their output once, where the heap allows. */
  public static void sizeBuffers(Configuration job, long bytesPerMapper) {
    long bytes = Math.min(bytesPerMapper + bytesPerMapper / 8, heapPerTask() / 4);
    job.setLong(MRJobConfig.IO_SORT_MB, Longs.constrainToRange((bytes >> 20) + 1, 2, 1024));
  }

  public static long heapPerTask() {
    return Runtime.getRuntime().maxMemory() / Runtime.getRuntime().availableProcessors();
  }
}
