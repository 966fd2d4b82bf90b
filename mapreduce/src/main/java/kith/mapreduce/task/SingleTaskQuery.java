package kith.mapreduce.task;

import java.io.IOException;
import java.io.Serializable;
import kith.mapreduce.block.Buckets;

/** Work for a single task that has one small answer, so that the driver never holds the data. */
public interface SingleTaskQuery<T extends Serializable> extends Reduction {
  String ANSWER = "answer";

  T answer(Task task, Buckets buckets) throws IOException;

  @Override
  default void reduce(Task task, Buckets buckets) throws IOException {
    task.note(ANSWER, answer(task, buckets));
  }
}
