package kith.link.edges;

import com.google.common.primitives.ImmutableIntArray;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/** A big key as the reducer that met it knows it, before its holders have been counted. */
public record FoundKey(int link, double worth, long hash, String label) implements Serializable {
  private static final String NOTE = "found-keys";

  public static void report(Task task, List<FoundKey> keys) throws IOException {
    task.counts().add(NOTE + task.index(), keys.size());
    task.note(NOTE, keys.toArray(FoundKey[]::new));
  }

  /**
   * All of a job's, reducer after reducer. A key's position here is its number until groups are
   * formed.
   */
  static List<FoundKey> all(Configuration conf, JobOutput job) throws IOException {
    return job.notes(conf, NOTE, FoundKey[].class).stream().flatMap(Arrays::stream).toList();
  }

  /**
   * For each reducer of a job, how many keys those before it found; and at the end, all of them.
   */
  public static ImmutableIntArray starts(JobOutput job, int reducers) {
    int[] starts = new int[reducers + 1];
    for (int reducer = 0; reducer < reducers; reducer++) {
      starts[reducer + 1] = starts[reducer] + (int) job.counts().get(NOTE + reducer);
    }
    return ImmutableIntArray.copyOf(starts);
  }
}
