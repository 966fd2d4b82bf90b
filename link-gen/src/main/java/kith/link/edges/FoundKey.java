package kith.link.edges;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/** A big key as the task that met it knows it, before its holders have been counted. */
public record FoundKey(int link, double worth, long hash, String label) implements Serializable {
  private static final String NOTE = "found-keys";

  /**
   * A <em>finder</em> is a reducer of the job that matches keys, or a source of medium keys in the
   * next.
   */
  public static void report(Task task, int finder, List<FoundKey> keys) throws IOException {
    task.counts().add(NOTE + finder, keys.size());
    task.note(
        NOTE + "-" + Strings.padStart(Integer.toString(finder), 5, '0'),
        keys.toArray(FoundKey[]::new));
  }

  /**
   * All of a job's, finder after finder. A key's position is its number until groups are formed.
   */
  static List<FoundKey> all(Configuration conf, JobOutput job) throws IOException {
    return job.notes(conf, NOTE, FoundKey[].class).stream().flatMap(Arrays::stream).toList();
  }

  /** How many keys each reducer of a job found. */
  public static List<Integer> counts(JobOutput job, int reducers) {
    return IntStream.range(0, reducers)
        .mapToObj(reducer -> (int) job.counts().get(NOTE + reducer))
        .toList();
  }
}
