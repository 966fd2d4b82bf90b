package kith.profile.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.StageFiles;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.index.IndexEntry;
import kith.mapreduce.index.IndexWriter;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes the index through which {@code explain} and the explorer find a customer's records among a
 * run's files.
 */
public record IndexJob(Layout layout) implements Reduction {
  static final String INDEX = "lookup";

  /** Whether a stage's files include an index. */
  public static boolean isIn(StageFiles files) {
    return !files.parts(INDEX).isEmpty();
  }

  /** Writes it into {@code folder}. {@code profiles} is null for a run that has none. */
  public static void run(Jobs jobs, Network network, @Nullable Profiles profiles, Path folder)
      throws IOException {
    List<Source> sources = new ArrayList<>();
    for (int part = 0; part < network.parts().count(); part++) {
      sources.add(new NetworkSource(network, part));
    }
    for (DataSet set : DataSet.values()) {
      if (profiles != null && set.isOfProfiles()) {
        profiles
            .files()
            .parts(set.files)
            .forEach(file -> sources.add(new ProfileSource(profiles.files().only(file), set)));
      }
    }
    Layout layout = jobs.layoutFor(network.bytes() / 2);
    jobs.shuffle("indexing", sources, layout, new IndexJob(layout))
        .keep(jobs.conf(), folder, INDEX);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (IndexWriter index = new IndexWriter(task, INDEX, layout)) {
      while (buckets.next()) {
        for (IndexEntry entry = new IndexEntry(buckets.records(OnlyTag.RECORD)); entry.next(); ) {
          index.add(entry.kind, entry.key, entry.value);
        }
        index.endBucket(buckets.number());
      }
    }
  }
}
