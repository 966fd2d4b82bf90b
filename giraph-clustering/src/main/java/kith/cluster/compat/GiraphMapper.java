package kith.cluster.compat;

import java.io.IOException;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Failures;
import kith.mapreduce.task.Task;
import org.apache.giraph.graph.GraphTaskManager;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;
import org.slf4j.LoggerFactory;

/**
 * Stands in for Giraph's mapper. That one reports errors through Kryo, which fails on Java 17 and
 * hides them, and makes any uncaught exception exit the JVM, which on one machine is the driver's.
 */
public final class GiraphMapper extends Mapper<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
          // Hadoop starts a task anew, whatever its limit of attempts, if its node was lost or
          // wanted by another queue.
          if (context.getTaskAttemptID().getId() > 0) {
            throw new IOException("a task of Giraph's was lost with its node or container");
          }
          StartWatch.signIn(task);
          JobAccess.of(context).install(task.conf());
          TaskHost.install(task.conf());
          Manager manager = new Manager(context);
          manager.setup(null);
          Thread.setDefaultUncaughtExceptionHandler(before);
          manager.execute();
          NettyShutdown.hurry(manager);
          manager.cleanup();
          manager.sendWorkerCountersAndFinishCleanup();
        });
  }

  private static final class Manager extends GraphTaskManager<IntWritable, Writable, NullWritable> {
    private final Mapper<?, ?, ?, ?>.Context context;

    Manager(Mapper<?, ?, ?, ?>.Context context) {
      super(context);
      this.context = context;
    }

    @Override
    public Thread.UncaughtExceptionHandler createUncaughtExceptionHandler() {
      return createUncaughtExceptionHandler((thread, failure) -> true);
    }

    @Override
    public Thread.UncaughtExceptionHandler createUncaughtExceptionHandler(
        CheckerIfWorkerShouldFailAfterException checker) {
      return (thread, failure) -> {
        if (failure.getMessage() != null && !checker.checkIfWorkerShouldFail(thread, failure)) {
          return;
        }
        LoggerFactory.getLogger(GiraphMapper.class)
            .error("Thread {} failed", thread.getName(), failure);
        Failures.record(context, failure);
        if (!Embedded.isOn(context.getConfiguration())) {
          Runtime.getRuntime().halt(1); // The other threads would wait for this one for ever.
        }
      };
    }
  }
}
