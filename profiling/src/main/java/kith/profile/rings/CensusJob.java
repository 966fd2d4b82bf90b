package kith.profile.rings;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import kith.profile.rings.keys.StoredKey;
import kith.profile.rings.model.Census;
import kith.profile.rings.model.Households;

/**
 * Counts the keys of each class, and notes which of the {@code watched} customers are of one
 * household. The mappers do the work, and leave their findings as notes.
 */
record CensusJob(
    Spool keys, int number, Households households, int links, ImmutableSet<Integer> watched)
    implements Source {
  private static final String NOTE = "census";

  record Findings(Census census, HashMultimap<Integer, Integer> relatives) implements Serializable {
    Findings(int links) {
      this(new Census(links), HashMultimap.create());
    }
  }

  static Findings run(
      Jobs jobs, List<Spool> keys, Households households, int links, ImmutableSet<Integer> watched)
      throws IOException {
    List<CensusJob> sources =
        IntStream.range(0, keys.size())
            .mapToObj(i -> new CensusJob(keys.get(i), i, households, links, watched))
            .toList();
    Findings all = new Findings(links);
    for (Findings found :
        jobs.map("counting kinds of key", sources).notes(jobs.conf(), NOTE, Findings.class)) {
      all.census.addAll(found.census);
      all.relatives.putAll(found.relatives);
    }
    return all;
  }

  @Override
  public long bytes() {
    return keys.bytes();
  }

  @Override
  public long outputBytes() {
    return 0;
  }

  @Override
  public void map(Task task, Shuffle unused) throws IOException {
    Findings found = new Findings(links);
    StoredKey.readAll(
        task.conf(),
        keys,
        key -> {
          int[] roots = households.of(key);
          found.census.add(key, households.classOf(key, roots));
          for (int place = 0; place < roots.length; place++) {
            for (int other = 0; other < place && watched.contains(key.holders()[place]); other++) {
              if (roots[other] == roots[place]) {
                found.relatives.put(key.holders()[place], key.holders()[other]);
              }
            }
          }
        });
    task.note(NOTE + "-" + number, found);
  }
}
