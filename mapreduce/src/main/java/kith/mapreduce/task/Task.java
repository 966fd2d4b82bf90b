package kith.mapreduce.task;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import kith.core.storage.AvroFiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.FileChecksum;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.compat.Embedded;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;

/** One attempt of a task. The files it writes appear in the job's folder only if it succeeds. */
public final class Task {
  public static final String COUNTS_PREFIX = "counts-";

  /** The heap in which a task on a cluster usually gets through its input. */
  public static final int USUAL_HEAP_MB = 512;

  private static final Duration HEARTBEAT = Duration.ofSeconds(10);

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final Counts counts = new Counts();

  private final List<Shuffle> spools = new ArrayList<>();
  private DoubleConsumer sourceProgress = fraction -> {};

  /** For code that Giraph calls. Other tasks go through {@link #run}, which keeps their counts. */
  public Task(TaskInputOutputContext<?, ?, ?, ?> context) {
    this.context = context;
  }

  /** The work of a task. */
  public interface Body {
    void run(Task task) throws IOException, InterruptedException;
  }

  /** Does the work, and leaves its counts or its failure where the driver will look. */
  public static void run(TaskInputOutputContext<?, ?, ?, ?> context, Body body)
      throws IOException, InterruptedException {
    Task task = new Task(context);
    try (Heartbeat unused = new Heartbeat(HEARTBEAT, context::progress)) {
      body.run(task);
      task.count(
          "Records written for later jobs", task.spools.stream().mapToLong(Shuffle::records).sum());
      if (!task.counts.under("").isEmpty()) {
        Serialized.write(task.conf(), task.file(COUNTS_PREFIX + task.name()), task.counts);
      }
    } catch (IOException | RuntimeException | Error e) {
      Failures.record(context, e);
      throw e;
    }
  }

  public Configuration conf() {
    return context.getConfiguration();
  }

  /** The position of this task among the job's mappers, or among its reducers. */
  public int index() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  public byte[] reveal(Secret secret) {
    return secret.reveal(context);
  }

  /**
   * The heap that this task can count on. Every attempt gets the same answer, whichever node it
   * runs on.
   */
  public long plannedHeapBytes() {
    return Embedded.isOn(conf()) ? Embedded.heapPerTask() : (long) USUAL_HEAP_MB << 20;
  }

  public Counts counts() {
    return counts;
  }

  /** Adds to a Hadoop counter, for people who watch the cluster. Keep the names few. */
  public void count(String counter, long amount) {
    context.getCounter("Kith", counter).increment(amount);
  }

  /** Says what fraction of its current source a mapper has read. */
  public void progress(double fraction) {
    sourceProgress.accept(fraction);
  }

  public void onProgress(DoubleConsumer listener) {
    sourceProgress = listener;
  }

  public Path file(String name) throws IOException {
    return new Path(((PathOutputCommitter) context.getOutputCommitter()).getWorkPath(), name);
  }

  public OutputStream create(String name) throws IOException {
    return file(name).getFileSystem(conf()).create(file(name));
  }

  public CsvOutput csv(String name) throws IOException {
    return new CsvOutput(FileChecksum.create(conf(), file(name)));
  }

  /**
   * This task's piece of a file that {@link Fragments} will join. The pieces of one name sort by
   * task.
   */
  public OutputStream fragment(String name) throws IOException {
    return FileChecksum.create(conf(), file(name + "-" + name()));
  }

  /** Creates one part of an Avro data set. */
  public <T extends SpecificRecord> DataFileWriter<T> avro(String dataSet, int part, T example)
      throws IOException {
    return AvroFiles.create(conf(), file(AvroFiles.partName(dataSet, part)), example);
  }

  /**
   * Collects records for the shuffle of a later job, which takes the file as one of its sources.
   */
  public Shuffle spool(String name, Layout layout) throws IOException {
    Shuffle spool = new Shuffle(layout, Spool.create(conf(), file(name + "-" + name())));
    spools.add(spool);
    return spool;
  }

  /** Leaves a small value for the driver or a later job, which get it from the job's output. */
  public void note(String name, Serializable value) throws IOException {
    Serialized.write(conf(), file(name + "-" + name()), value);
  }

  private String name() {
    TaskID id = context.getTaskAttemptID().getTaskID();
    return TaskID.getRepresentingCharacter(id.getTaskType())
        + Strings.padStart(Integer.toString(id.getId()), 6, '0');
  }
}
