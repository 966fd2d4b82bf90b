package kith.mapreduce.compat;

import java.io.IOException;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The record reader of a mapper that reads its own input. It has no records, and exists because
 * Hadoop takes a map task's progress from nowhere else, and only when it is asked for a record.
 */
public final class ProgressReader extends RecordReader<NullWritable, NullWritable> {
  private final DoubleSupplier progress;

  public ProgressReader(DoubleSupplier progress) {
    this.progress = progress;
  }

  /** Has Hadoop look at the progress. */
  public static void publish(TaskInputOutputContext<?, ?, ?, ?> mapper) {
    try {
      mapper.nextKeyValue();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("a reader without input cannot fail", e);
    }
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() {
    return false;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public NullWritable getCurrentValue() {
    return NullWritable.get();
  }

  @Override
  public float getProgress() {
    return (float) progress.getAsDouble();
  }

  @Override
  public void close() {}
}
