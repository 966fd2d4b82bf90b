package kith.link;

import com.google.common.primitives.ImmutableIntArray;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.InputException;
import kith.core.job.Buckets;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.Unpacker;
import kith.core.network.Groups;
import kith.core.network.IntLists;
import kith.core.network.Parts;

/**
 * Job 4: gathers each customer's big keys into a set, and tells the other end of each small pair
 * which set that is. A network without big keys does not need it.
 *
 * @param firstKeys for each reducer of {@link KeysJob}, the big keys found before its own
 */
record GroupsJob(Parts parts, ImmutableIntArray firstKeys, Layout layout) implements Reduction {
  static final String OUTPUT = "with-sets";
  static final String SETS = "key-sets";
  static final int MAX_BIG_KEYS_PER_CUSTOMER = 10_000;

  /** Customer, reducer, the key's number in that reducer. */
  private static final int BIG_KEY = 0;

  static void holdBigKey(Shuffle out, Parts parts, int customer, int reducer, int key)
      throws IOException {
    out.by(parts, customer, BIG_KEY).putSmall(reducer).putSmall(key);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    KeySets sets = new KeySets();
    int width = layout.customersPerBucket(parts, task.index());
    try (Shuffle out = task.spool(OUTPUT, layout)) {
      while (buckets.next()) {
        int first = layout.firstCustomer(parts, buckets.number());
        IntLists held = readKeys(buckets.records(BIG_KEY), first, width);
        int[] setOf = new int[width];
        IntArrayList keys = new IntArrayList();
        for (int i = 0; i < width; i++) {
          held.sortedDistinct(i, keys);
          if (keys.size() > MAX_BIG_KEYS_PER_CUSTOMER) {
            throw new InputException(
                "one customer holds "
                    + keys.size()
                    + " widely shared keys, over the limit of "
                    + MAX_BIG_KEYS_PER_CUSTOMER
                    + "; is a placeholder used as a customer id or person code?");
          }
          setOf[i] = keys.isEmpty() ? Groups.NONE : sets.add(keys, 1);
          if (setOf[i] != Groups.NONE) {
            out.by(parts, first + i, EdgesJob.SET_MEMBER).putSmall(setOf[i]);
          }
        }
        SmallPairs.turnAround(
            buckets.records(SmallPairs.TAG), out, parts, customer -> setOf[customer - first]);
      }
    }
    task.note(SETS, sets.pack());
  }

  private IntLists readKeys(Unpacker in, int first, int width) throws IOException {
    IntArrayList customers = new IntArrayList();
    IntArrayList keys = new IntArrayList();
    while (in.hasNext()) {
      customers.add(in.getInt() - first);
      keys.add(firstKeys.get(in.getSmall()) + in.getSmall());
    }
    return IntLists.of(width, customers, keys);
  }
}
