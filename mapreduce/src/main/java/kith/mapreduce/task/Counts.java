package kith.mapreduce.task;

import java.io.Serializable;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Named counts that tasks add up for the driver. Hadoop's counters allow only 120 names, which ten
 * links with their reasons for leaving out a row would pass.
 */
public final class Counts implements Serializable {
  private static final long serialVersionUID = 1;

  private final TreeMap<String, Long> counts = new TreeMap<>();

  public synchronized void add(String name, long count) {
    if (count != 0) {
      counts.merge(name, count, Long::sum);
    }
  }

  public void addAll(Counts other) {
    other.counts.forEach(this::add);
  }

  public long get(String name) {
    return counts.getOrDefault(name, 0L);
  }

  /** The counts whose names start with {@code prefix}, by the rest of their names. */
  public SortedMap<String, Long> under(String prefix) {
    SortedMap<String, Long> found = new TreeMap<>();
    counts
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach((name, count) -> found.put(name.substring(prefix.length()), count));
    return found;
  }
}
