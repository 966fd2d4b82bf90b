package kith.mapreduce.task;

import java.io.IOException;

/** A job failed for a cause other than the user's input. Its message is the whole report. */
public final class JobFailedException extends IOException {
  private static final long serialVersionUID = 1;

  public JobFailedException(String message) {
    super(message);
  }
}
