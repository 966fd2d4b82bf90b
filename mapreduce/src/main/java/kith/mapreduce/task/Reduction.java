package kith.mapreduce.task;

import java.io.IOException;
import java.io.Serializable;
import kith.mapreduce.block.Buckets;

/** What each reducer of a job does with its buckets. */
public interface Reduction extends Serializable {
  void reduce(Task task, Buckets buckets) throws IOException;
}
