package kith.cli.session;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.helpers.LogLog;
import org.apache.log4j.varia.NullAppender;

/** Sends Hadoop's and Giraph's logs to a file. For a run on HDFS it is local until it is closed. */
public final class RunLog implements Closeable {
  private final Configuration conf;
  private final Path target;
  private final File file;
  private final FileAppender appender;
  private boolean closed;

  RunLog(Configuration conf, Path target, File temporary) throws IOException {
    this.conf = conf;
    this.target = target;
    file =
        Locations.isLocal(target)
            ? new File(target.toUri().getPath())
            : new File(temporary, target.getName());
    appender =
        new FileAppender(new PatternLayout("%d{ISO8601} %p %c{1}: %m%n"), file.getPath(), false);
    Logger.getRootLogger().addAppender(appender);
  }

  /** The console is for progress and for the one message of a failure. */
  public static void silenceConsole() {
    LogLog.setQuietMode(true);
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.addAppender(new NullAppender());
    root.setLevel(Level.toLevel(System.getProperty("kith.log.level"), Level.WARN));
    Logger.getLogger("kith").setLevel(Level.INFO);
    // These loggers print harmless warnings in every job.
    for (String name :
        List.of(
            "giraph.bsp.BspService", "hadoop.metrics2", "hadoop.mapreduce.JobResourceUploader")) {
      Logger.getLogger("org.apache." + name).setLevel(Level.ERROR);
    }
    Logger.getLogger("org.apache.hadoop.mapreduce.JobSubmitter").setLevel(Level.INFO);
    Logger.getLogger("org.apache.hadoop.mapreduce.Job").setLevel(Level.INFO);
    Logger.getLogger("org.apache.giraph.master.MasterThread").setLevel(Level.INFO);
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    Logger.getRootLogger().removeAppender(appender);
    appender.close();
    if (!Locations.isLocal(target)) {
      target.getFileSystem(conf).copyFromLocalFile(false, true, new Path(file.toURI()), target);
    }
  }
}
