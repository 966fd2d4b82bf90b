package kith.mapreduce.task;

import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** The output format of tasks that write through {@link Task#file}: a committer and no records. */
public final class TaskFiles extends FileOutputFormat<Object, Object> {
  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
    return new NullOutputFormat<>().getRecordWriter(context);
  }
}
