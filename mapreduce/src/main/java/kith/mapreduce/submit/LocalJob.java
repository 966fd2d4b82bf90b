package kith.mapreduce.submit;

import java.io.IOException;
import kith.mapreduce.compat.LocalRunnerFailures;
import kith.mapreduce.task.Failures;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;

/** A job on Hadoop's local runner. */
public record LocalJob(Job job) implements SubmittedJob {
  @Override
  public Status status() throws IOException, InterruptedException {
    JobStatus status = job.getStatus();
    return new Status(
        status.getState(),
        (status.getMapProgress() + status.getReduceProgress()) / 2.0,
        "",
        status.getState() != JobStatus.State.FAILED
            ? ""
            : LocalRunnerFailures.of(job.getJobID())
                .map(Failures::describe)
                .orElse("Hadoop gave no cause"));
  }

  @Override
  public void kill() throws IOException {
    job.killJob();
  }

  @Override
  public void close() {}
}
