package kith.link;

import com.google.common.primitives.ImmutableLongArray;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.Arrays;
import kith.core.job.Buckets;
import kith.core.job.JobOutput;
import kith.core.job.Jobs;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.Unpacker;

/**
 * Counts each town's customers. It takes a shuffle of its own, because the records of one person
 * have different ids and so never met in the join.
 */
record ResidentsJob(int towns) implements Reduction {
  static final String INPUT = "by-resident";

  private static final String COUNTS = "residents";

  /** Part and place, town. */
  private static final int RESIDENT = 0;

  static void send(Shuffle out, int part, int place, int town) throws IOException {
    long customer = (long) part << 32 | place;
    out.to(out.layout().ofHash(HashCommon.murmurHash3(customer)), RESIDENT)
        .putLong(customer)
        .putSmall(town);
  }

  /** The customers of each town. */
  static ImmutableLongArray run(Jobs jobs, JobOutput holders, int towns, Layout layout)
      throws IOException {
    long[] residents = new long[towns];
    if (towns > 0) {
      JobOutput job =
          jobs.shuffle(
              "counting towns",
              holders.spools(jobs.conf(), INPUT),
              layout,
              new ResidentsJob(towns));
      for (long[] some : job.notes(jobs.conf(), COUNTS, long[].class)) {
        Arrays.setAll(residents, town -> residents[town] + some[town]);
      }
    }
    return ImmutableLongArray.copyOf(residents);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    long[] residents = new long[towns];
    while (buckets.next()) {
      Long2IntOpenHashMap customers = new Long2IntOpenHashMap();
      LongOpenHashSet counted = new LongOpenHashSet();
      for (Unpacker in = buckets.records(RESIDENT); in.hasNext(); ) {
        long customer = in.getLong();
        int town = in.getSmall();
        customers.putIfAbsent(customer, customers.size());
        residents[town] += counted.add((long) customers.get(customer) << 32 | town) ? 1 : 0;
      }
    }
    task.note(COUNTS, residents);
  }
}
