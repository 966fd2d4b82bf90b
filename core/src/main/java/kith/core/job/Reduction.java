package kith.core.job;

import java.io.IOException;
import java.io.Serializable;

/** What each reducer of a job does with its buckets. */
public interface Reduction extends Serializable {
  void reduce(Task task, Buckets buckets) throws IOException;
}
