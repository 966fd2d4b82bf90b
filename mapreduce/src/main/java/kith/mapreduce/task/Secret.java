package kith.mapreduce.task;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * A handle on bytes that tasks need and no file may hold. Unlike a job's plan and settings, the
 * bytes travel among its credentials, or stay in memory when the tasks run in the driver's JVM.
 */
public record Secret(String alias) implements Serializable {
  private static final Map<String, byte[]> IN_PROCESS = new ConcurrentHashMap<>();

  public static Secret of(byte[] bytes) {
    Secret secret = new Secret("kith." + UUID.randomUUID());
    IN_PROCESS.put(secret.alias, bytes.clone());
    return secret;
  }

  /** Lets a job's tasks on other machines reveal it. */
  public void addTo(Job job) {
    job.getCredentials().addSecretKey(new Text(alias), requireNonNull(IN_PROCESS.get(alias)));
  }

  public byte[] reveal(JobContext task) {
    byte[] own = IN_PROCESS.get(alias);
    return own != null ? own.clone() : task.getCredentials().getSecretKey(new Text(alias));
  }
}
