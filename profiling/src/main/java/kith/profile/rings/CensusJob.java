package kith.profile.rings;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import kith.profile.rings.keys.StoredKey;
import kith.profile.rings.model.Census;
import kith.profile.rings.model.Households;

/** Counts the keys of each class. The mappers do the work, and leave their counts as notes. */
record CensusJob(Spool keys, int number, Households households, int links) implements Source {
  private static final String NOTE = "census";

  static Census run(Jobs jobs, List<Spool> keys, Households households, int links)
      throws IOException {
    Census all = new Census(links);
    jobs.shuffle(
            "counting kinds of key",
            IntStream.range(0, keys.size())
                .mapToObj(i -> new CensusJob(keys.get(i), i, households, links))
                .toList(),
            Layout.ONE_BUCKET,
            (task, buckets) -> {})
        .notes(jobs.conf(), NOTE, Census.class)
        .forEach(all::addAll);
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
    Census census = new Census(links);
    StoredKey.readAll(
        task.conf(), keys, key -> census.add(key, households.classOf(key, households.of(key))));
    task.note(NOTE + "-" + number, census);
  }
}
