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
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;

/**
 * Gathers the holders of each key. A small key becomes its pairs. A big key is never held whole:
 * once it passes the threshold, its holders stream on to the job that forms groups.
 *
 * @param threshold the most holders that a small key has
 * @param next the layout of the jobs that follow
 */
public record KeysJob(KeyRules rules, Parts parts, int threshold, Layout next)
    implements Reduction {
  public static final String INPUT = "by-key";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(EdgesJob.INPUT, next);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, task.index(), new DroppedKey())) {
      KeyHolders holders = new KeyHolders(this, task.index(), out, dropped);
      while (buckets.next()) {
        holders.match(buckets);
      }
      holders.report(task);
    }
  }
}
