package kith.link.nearby;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import java.io.IOException;
import kith.core.network.Parts;
import kith.link.edges.EdgesJob;
import kith.link.model.Link;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Finds the pairs of customers who live close, tile by tile, for every link between neighbours.
 *
 * @param residents the number of customers in each town
 * @param next the layout of the jobs that follow
 */
public record NearbyJob(
    ImmutableList<Link> links,
    Parts parts,
    TownTable towns,
    int maxAtPoint,
    ImmutableLongArray residents,
    Layout next)
    implements Reduction {
  public static final String INPUT = "by-tile";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(EdgesJob.INPUT, next)) {
      TileLinker linker = new TileLinker(this, out);
      while (buckets.next()) {
        linker.link(new Places(buckets, parts));
      }
      linker.report(task);
    }
  }
}
