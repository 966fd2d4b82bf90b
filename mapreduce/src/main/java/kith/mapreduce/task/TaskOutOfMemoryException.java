package kith.mapreduce.task;

import java.io.IOException;

/** A task on a cluster ran out of heap. Its job may be run again with more. */
public final class TaskOutOfMemoryException extends IOException {
  private static final long serialVersionUID = 1;

  public final boolean inReducer;
  public final long heapMegabytes;

  public TaskOutOfMemoryException(String job, boolean inReducer, long heapMegabytes) {
    super(job + " ran out of memory");
    this.inReducer = inReducer;
    this.heapMegabytes = heapMegabytes;
  }
}
