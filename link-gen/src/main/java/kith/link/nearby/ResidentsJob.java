package kith.link.nearby;

import com.google.common.primitives.ImmutableLongArray;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.Arrays;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Counts each town's customers. It takes a shuffle of its own, because the records of one person
 * have different ids and so never met in the join.
 */
public record ResidentsJob(int towns) implements Reduction {
  public static final String INPUT = "by-resident";

  private static final String COUNTS = "residents";

  /** A customer has a record in a town. */
  public static final class Resident extends WireRecord {
    /** The customer's part and its position in that part, in one number. */
    long customer;

    int town;

    Resident(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    public static void send(Shuffle out, int part, int position, int town) throws IOException {
      long customer = (long) part << 32 | position;
      out.to(out.layout().ofNumber(customer), OnlyTag.RECORD).putLong(customer).putSmall(town);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getLong();
      town = in.getSmall();
    }
  }

  /** The customers of each town. */
  public static ImmutableLongArray run(Jobs jobs, JobOutput holders, int towns, Layout layout)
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
      for (Resident resident = new Resident(buckets); resident.next(); ) {
        customers.putIfAbsent(resident.customer, customers.size());
        residents[resident.town] +=
            counted.add((long) customers.get(resident.customer) << 32 | resident.town) ? 1 : 0;
      }
    }
    task.note(COUNTS, residents);
  }
}
