package kith.link.nearby;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import java.io.IOException;
import java.util.List;
import kith.core.network.Parts;
import kith.link.edges.EdgesJob;
import kith.link.model.Link;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Finds the pairs of customers who live close, tile by tile, in two passes. The first has everyone
 * in small tiles. It drops crowded points, and weighs the links on places alone. The links with a
 * key, such as a surname, look so far that a tile holds a city, so the second pass takes each key's
 * holders apart.
 *
 * @param residents the number of customers in each town
 * @param next the layout of the jobs that follow
 */
public record NearbyJob(
    boolean byKey,
    ImmutableList<Link> links,
    Parts parts,
    TownTable towns,
    int maxAtPoint,
    ImmutableLongArray residents,
    Layout next)
    implements Reduction {
  public static final String INPUT = "by-tile";

  /** Returns the passes, each of which has pairs for {@link EdgesJob}. */
  public static List<JobOutput> run(
      Jobs jobs,
      JobOutput holders,
      ImmutableList<Link> links,
      Parts parts,
      TownTable towns,
      int maxAtPoint,
      Layout layout)
      throws IOException {
    ImmutableLongArray residents = ResidentsJob.run(jobs, holders, towns.size(), layout);
    JobOutput first =
        jobs.shuffle(
            "finding neighbours",
            holders.spools(jobs.conf(), INPUT),
            layout,
            new NearbyJob(false, links, parts, towns, maxAtPoint, residents, layout));
    if (links.stream().noneMatch(link -> link.proximity() != null && link.keys() != null)) {
      return List.of(first);
    }
    return List.of(
        first,
        jobs.shuffle(
            "finding neighbours with one key",
            first.spools(jobs.conf(), INPUT),
            layout,
            new NearbyJob(true, links, parts, towns, maxAtPoint, residents, layout)));
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(EdgesJob.INPUT, next);
        Shuffle keyed = task.spool(INPUT, next)) {
      TileLinker linker = new TileLinker(this, out, keyed);
      while (buckets.next()) {
        linker.link(new Places(buckets, parts));
      }
      linker.report(task);
    }
  }
}
