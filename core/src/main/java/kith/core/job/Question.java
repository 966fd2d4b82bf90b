package kith.core.job;

import java.io.IOException;
import java.io.Serializable;

/** Work for a single task that has one small answer, so that the driver never holds the data. */
public interface Question<T extends Serializable> extends Reduction {
  String ANSWER = "answer";

  T answer(Task task, Buckets buckets) throws IOException;

  @Override
  default void reduce(Task task, Buckets buckets) throws IOException {
    task.note(ANSWER, answer(task, buckets));
  }
}
