package kith.link.groups;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.link.edges.EdgesInput;
import kith.link.edges.EdgesJob;
import kith.link.edges.KeySets;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Gathers each customer's big keys into a set, and tells the other end of each small pair which set
 * that is. A network without big keys does not need it.
 *
 * @param bigKeys the numbers of the big keys, cut by their finders
 */
public record GroupsJob(Parts parts, Parts bigKeys, Layout layout) implements Reduction {
  private static final int MAX_BIG_KEYS_PER_CUSTOMER = 10_000;

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    KeySets sets = new KeySets();
    // By reducer of the next job, the sets that its records name.
    BitSet[] needed = Stream.generate(BitSet::new).limit(parts.count()).toArray(BitSet[]::new);
    int width = layout.customersPerBucket(parts, task.index());
    try (Shuffle out = task.spool(EdgesJob.INPUT, layout)) {
      while (buckets.next()) {
        int first = layout.firstCustomer(parts, buckets.number());
        IntLists held = readKeys(buckets, first, width);
        int[] setOf = new int[width];
        IntArrayList keys = new IntArrayList();
        for (int i = 0; i < width; i++) {
          held.sortedDistinct(i, keys);
          if (keys.size() > MAX_BIG_KEYS_PER_CUSTOMER) {
            requireFew(keys);
          }
          setOf[i] = keys.isEmpty() ? Groups.NONE : sets.add(keys, 1);
          if (setOf[i] != Groups.NONE) {
            EdgesInput.SetMember.send(out, parts, first + i, setOf[i]);
          }
        }
        for (EdgesInput.SmallPair pair = new EdgesInput.SmallPair(buckets); pair.next(); ) {
          int set = setOf[pair.customer - first];
          pair.turnAround(out, parts, set);
          if (set != Groups.NONE) {
            needed[parts.of(pair.other)].set(set);
          }
        }
      }
      KeySets.Packed packed = sets.pack();
      needed[task.index()].set(0, packed.keys().count());
      for (int reducer = 0; reducer < needed.length; reducer++) {
        for (int set : needed[reducer].stream().toArray()) {
          EdgesInput.KeySet.send(out, reducer, task.index(), set, packed.keys().copy(set));
        }
      }
      task.note(KeySets.NOTE, packed);
    }
  }

  /** Medium keys do not count, since whether they are big is not the user's choice. */
  private void requireFew(IntList keys) {
    long count = keys.intStream().filter(key -> key < bigKeys.start(layout.reducers())).count();
    InputException.require(
        count <= MAX_BIG_KEYS_PER_CUSTOMER,
        "one customer holds "
            + count
            + " widely shared keys, over the limit of "
            + MAX_BIG_KEYS_PER_CUSTOMER
            + "; is a placeholder used as a customer id or person code?");
  }

  private IntLists readKeys(Buckets buckets, int first, int width) {
    IntArrayList customers = new IntArrayList();
    IntArrayList keys = new IntArrayList();
    for (EdgesInput.BigKeyHolder holder = new EdgesInput.BigKeyHolder(buckets); holder.next(); ) {
      customers.add(holder.customer - first);
      keys.add(bigKeys.start(holder.finder) + holder.key);
    }
    return IntLists.of(width, customers, keys);
  }
}
