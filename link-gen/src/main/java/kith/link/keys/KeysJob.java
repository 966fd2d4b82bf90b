package kith.link.keys;

import java.io.IOException;
import kith.core.avro.DroppedKey;
import kith.core.network.Parts;
import kith.core.stage.Network;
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
 * Gathers the holders of each key. A small key becomes its pairs. A big key is never held whole:
 * once it passes the threshold, its holders stream on to the job that forms groups.
 *
 * @param threshold the most holders that a small key has
 * @param next the layout of this job and of those that follow
 * @param secret that of the {@link KeyFingerprints}
 */
public record KeysJob(KeyRules rules, Parts parts, int threshold, Layout next, Secret secret)
    implements Reduction {
  public static final String INPUT = "by-key";
  public static final String INDEX = KeyFingerprints.INDEX;

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(EdgesJob.INPUT, next);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, task.index(), new DroppedKey());
        IndexWriter index = new IndexWriter(task, INDEX, next)) {
      KeyHolders holders = new KeyHolders(this, task, out, dropped, index);
      while (buckets.next()) {
        holders.match(buckets);
        index.endBucket(buckets.number());
      }
      holders.report(task);
    }
  }
}
