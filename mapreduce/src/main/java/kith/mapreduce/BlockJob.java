package kith.mapreduce;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.compat.ProgressReader;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.mapreduce.task.TaskFiles;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's side of every shuffle job: splits of {@link Source}s, a {@link Reduction}, and blocks.
 */
final class BlockJob {
  static final String SHUFFLE_BYTES = "shuffle-bytes";

  private static final String PLAN = "kith.job.plan";
  private static final String BUCKETS_PER_REDUCER = "kith.job.bucketsPerReducer";

  private BlockJob() {}

  private record Plan(Layout layout, @Nullable Reduction reduction) implements Serializable {}

  /** The sources of one map task. */
  record Batch(ImmutableList<Source> sources) implements Serializable {}

  private record Batches(ImmutableList<Batch> all) implements Serializable {}

  /** Without a reduction the job has no reducers. */
  static void configure(
      Job job, Path folder, List<Batch> batches, Layout layout, @Nullable Reduction reduction)
      throws IOException {
    Configuration conf = job.getConfiguration();
    conf.set(PLAN, folder.toString());
    conf.setInt(BUCKETS_PER_REDUCER, layout.bucketsPerReducer());
    Serialized.write(conf, new Path(folder, "plan"), new Plan(layout, reduction));
    Serialized.write(conf, new Path(folder, "batches"), new Batches(ImmutableList.copyOf(batches)));
    job.setInputFormatClass(Input.class);
    job.setMapperClass(SourceMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(ByBucket.class);
    job.setReducerClass(BucketReducer.class);
    job.setNumReduceTasks(reduction == null ? 0 : layout.reducers());
    job.setOutputFormatClass(TaskFiles.class);
  }

  private static Plan plan(Configuration conf) throws IOException {
    return Serialized.read(conf, new Path(conf.getRaw(PLAN), "plan"), Plan.class);
  }

  static final class Split extends InputSplit implements Writable {
    private Batch batch = new Batch(ImmutableList.of());
    private String[] hosts = {};

    /** The fraction of the batch's bytes that the mapper has read. */
    private volatile double progress;

    @Override
    public long getLength() {
      return Source.bytesOf(batch.sources());
    }

    @Override
    public String[] getLocations() {
      return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      new BytesWritable(Serialized.toBytes(batch)).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      BytesWritable bytes = new BytesWritable();
      bytes.readFields(in);
      batch = Serialized.fromBytes(bytes.getBytes(), Batch.class);
    }
  }

  static final class Input extends InputFormat<NullWritable, NullWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext context) throws IOException {
      Configuration conf = context.getConfiguration();
      List<InputSplit> splits = new ArrayList<>();
      for (Batch batch :
          Serialized.read(conf, new Path(conf.getRaw(PLAN), "batches"), Batches.class).all()) {
        Split split = new Split();
        split.batch = batch;
        if (!Embedded.isOn(conf)) {
          split.hosts = Source.bestHosts(conf, batch.sources()).toArray(String[]::new);
        }
        splits.add(split);
      }
      return splits;
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext context) {
      return new ProgressReader(() -> ((Split) split).progress);
    }
  }

  static final class SourceMapper
      extends Mapper<NullWritable, NullWritable, IntWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Task.run(
          context,
          task -> {
            IntWritable blockKey = new IntWritable();
            long[] shuffled = {0};
            BytesWritable value = new BytesWritable();
            Shuffle.Sink sink =
                (key, block) -> {
                  blockKey.set(key);
                  shuffled[0] += block.length();
                  value.set(block.array(), block.offset(), block.length());
                  try {
                    context.write(blockKey, value);
                  } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                  }
                };
            try (Shuffle out = new Shuffle(plan(task.conf()).layout(), sink)) {
              mapAll(context, task, out);
              task.count("Records shuffled by mappers", out.records());
            }
            task.counts().add(SHUFFLE_BYTES, shuffled[0]);
          });
    }
  }

  private static void mapAll(Mapper<?, ?, ?, ?>.Context context, Task task, Shuffle out)
      throws IOException {
    Split split = (Split) context.getInputSplit();
    double total = Math.max(1, split.getLength());
    long done = 0;
    for (Source source : split.batch.sources()) {
      long before = done;
      task.onProgress(fraction -> {
        split.progress = (before + Math.min(1, fraction) * source.bytes()) / total;
        ProgressReader.publish(context);
      });
      source.map(task, out);
      task.progress(1);
      done += source.bytes();
    }
  }

  static final class ByBucket extends Partitioner<IntWritable, BytesWritable>
      implements Configurable {
    private Configuration conf = new Configuration(false);
    private int bucketsPerReducer;

    @Override
    public int getPartition(IntWritable key, BytesWritable block, int reducers) {
      return Shuffle.bucketOf(key.get()) / bucketsPerReducer;
    }

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      bucketsPerReducer = conf.getInt(BUCKETS_PER_REDUCER, 1);
    }

    @Override
    public Configuration getConf() {
      return conf;
    }
  }

  static final class BucketReducer
      extends Reducer<IntWritable, BytesWritable, NullWritable, NullWritable> {
    @Override
    public void run(Reducer<IntWritable, BytesWritable, NullWritable, NullWritable>.Context context)
        throws IOException, InterruptedException {
      Buckets buckets =
          new Buckets(block -> {
            try {
              if (!context.nextKeyValue()) {
                return Buckets.END;
              }
              block.view(
                  context.getCurrentValue().getBytes(), 0, context.getCurrentValue().getLength());
              return context.getCurrentKey().get();
            } catch (InterruptedException e) {
              throw new InterruptedIOException();
            }
          });
      Task.run(
          context, task -> requireNonNull(plan(task.conf()).reduction()).reduce(task, buckets));
    }
  }
}
