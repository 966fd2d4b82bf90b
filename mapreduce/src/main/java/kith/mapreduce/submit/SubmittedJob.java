package kith.mapreduce.submit;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobStatus;

/** A job that Hadoop has accepted. Closing this leaves the job alone. */
public interface SubmittedJob extends Closeable {
  /** {@code diagnosis} says, in one line, why a job has ended badly. */
  record Status(JobStatus.State state, double progress, String queue, String diagnosis) {
    public boolean hasEnded() {
      return state != JobStatus.State.PREP && state != JobStatus.State.RUNNING;
    }
  }

  Status status() throws IOException, InterruptedException;

  void kill() throws IOException;
}
