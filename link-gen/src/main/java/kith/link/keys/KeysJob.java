package kith.link.keys;

import java.io.IOException;
import kith.core.avro.DroppedKey;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.link.counts.KeyStatistics;
import kith.link.edges.EdgesJob;
import kith.link.edges.KeyRules;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.index.IndexWriter;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Secret;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;

/**
 * Gathers the holders of each key, and the ends of each listed pair. A small key becomes its pairs.
 * A big key is never held whole: once it has too many holders, they stream on to the job that forms
 * groups.
 *
 * @param next the layout of this job and of those that follow
 * @param secret that of the {@link KeyFingerprints}
 */
public record KeysJob(KeyRules rules, Parts parts, KeySizes sizes, Layout next, Secret secret)
    implements Reduction {
  public static final String INPUT = "by-key";
  public static final String INDEX = KeyFingerprints.INDEX;

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(EdgesJob.INPUT, next);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, task.index(), new DroppedKey());
        IndexWriter index = new IndexWriter(task, INDEX, next);
        MediumKeys medium = new MediumKeys(task)) {
      KeyStatistics statistics = new KeyStatistics(rules.links().size());
      KeyHolders holders = new KeyHolders(this, task, out, medium, dropped, index, statistics);
      ListedPairs pairs = new ListedPairs(this, out, statistics);
      while (buckets.next()) {
        holders.match(buckets);
        pairs.resolve(buckets);
        index.endBucket(buckets.number());
      }
      holders.report(task);
      pairs.report(task);
      statistics.report(task);
    }
  }
}
