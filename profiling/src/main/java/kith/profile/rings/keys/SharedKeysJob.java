package kith.profile.rings.keys;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.Masking;
import kith.core.Seeds;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import kith.profile.leads.Suspects;
import kith.profile.rings.model.Combinations;
import kith.profile.rings.model.Households;

/**
 * Gathers each key's holders, and works out what else they share. It also lets each big key vote on
 * {@link Combinations}.
 */
public record SharedKeysJob(Suspects suspects) implements Reduction {
  public static final String INPUT = "by-key";
  public static final String KEYS = "shared-keys";
  public static final String FINDINGS = "findings";

  private enum Tag {
    HOLDER,
    BIG_HOLDER
  }

  /**
   * What one task has for the driver.
   *
   * @param clearedPairs the cleared ties that some key makes
   * @param chance for each link, how often two strangers share one of its big keys
   * @param crowds for each link, the holdings of its keys that are too large to be ties
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Findings(
      Households.Counter together,
      List<Combinations.Vote> votes,
      long tests,
      LongSet clearedPairs,
      double[] chance,
      long[] crowds)
      implements Serializable {}

  /** A customer holds a key, and these others too. */
  static final class Holder extends WireRecord {
    long key;
    int link;
    final Bytes label = new Bytes();
    KeyDescriber.Member member =
        new KeyDescriber.Member(0, "", 0, new long[0], new int[0], new int[0]);
    private final Bytes caseName = new Bytes();

    Holder(Buckets buckets) {
      super(buckets.records(Tag.HOLDER));
    }

    static void send(
        Shuffle out,
        HoldingsJob.HeldKey key,
        int customer,
        String caseName,
        int group,
        List<HoldingsJob.HeldKey> all)
        throws IOException {
      Packer packer =
          out.to(out.layout().ofHash(key.id()), Tag.HOLDER)
              .putLong(key.id())
              .putSmall(key.link())
              .putText(key.label())
              .putInt(customer)
              .putText(Bytes.of(caseName))
              .putSmall(group + 1)
              .putSmall(all.size());
      for (HoldingsJob.HeldKey other : all) {
        packer.putLong(other.id()).putSmall(other.link()).putSmall(other.holders());
      }
    }

    @Override
    protected void read(Unpacker in) {
      key = in.getLong();
      link = in.getSmall();
      in.getText(label);
      int customer = in.getInt();
      String name = in.getText(caseName).length() == 0 ? "" : caseName.toString();
      int group = in.getSmall() - 1;
      int count = in.getSmall();
      member =
          new KeyDescriber.Member(
              customer, name, group, new long[count], new int[count], new int[count]);
      for (int i = 0; i < count; i++) {
        member.keys()[i] = in.getLong();
        member.links()[i] = in.getSmall();
        member.sizes()[i] = in.getSmall();
      }
    }
  }

  /** A customer holds a big key, and others. */
  static final class BigHolder extends WireRecord {
    int key;
    int customer;

    /** All of the customer's that are combined. */
    int[] keys = {};

    BigHolder(Buckets buckets) {
      super(buckets.records(Tag.BIG_HOLDER));
    }

    static void send(Shuffle out, int key, int customer, int[] keys) throws IOException {
      out.to(out.layout().ofHash(Seeds.mix(0, key)), Tag.BIG_HOLDER)
          .putSmall(key)
          .putInt(customer)
          .putSmalls(keys);
    }

    @Override
    protected void read(Unpacker in) {
      key = in.getSmall();
      customer = in.getInt();
      keys = in.getSmalls();
    }
  }

  private record Gathered(int link, String label, List<KeyDescriber.Member> members) {}

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    BigKeys big = new BigKeys(task.conf(), suspects.network());
    KeyDescriber describer = new KeyDescriber(big, suspects.cleared());
    Households.Counter together = new Households.Counter(suspects.network().links().size());
    List<Combinations.Vote> votes = new ArrayList<>();
    long tests = 0;
    try (Shuffle out = task.spool(KEYS, Layout.ONE_BUCKET)) {
      while (buckets.next()) {
        Long2ObjectOpenHashMap<Gathered> keys = new Long2ObjectOpenHashMap<>();
        for (Holder holder = new Holder(buckets); holder.next(); ) {
          Gathered key = keys.get(holder.key);
          if (key == null) {
            key =
                new Gathered(
                    holder.link, Masking.storedLabel(holder.label.toString()), new ArrayList<>(2));
            keys.put(holder.key, key);
          }
          key.members.add(holder.member);
        }
        for (Long2ObjectMap.Entry<Gathered> entry : Long2ObjectMaps.fastIterable(keys)) {
          Gathered key = entry.getValue();
          if (key.members.size() > 1) {
            KeyDescriber.Description found =
                describer.describe(entry.getLongKey(), key.link, key.label, key.members);
            together.add(found.key());
            if (!found.isEcho()) {
              StoredKey.send(out, found.key());
            }
          }
        }
        tests += vote(buckets, big, votes);
      }
    }
    task.note(
        FINDINGS,
        new Findings(
            together,
            votes,
            tests,
            describer.clearedPairs,
            big.chanceOfSharing(suspects.network().parts().customers()),
            big.crowds()));
  }

  private static long vote(Buckets buckets, BigKeys big, List<Combinations.Vote> votes) {
    Int2ObjectOpenHashMap<IntArrayList> customers = new Int2ObjectOpenHashMap<>();
    Int2ObjectOpenHashMap<List<int[]>> others = new Int2ObjectOpenHashMap<>();
    for (BigHolder holder = new BigHolder(buckets); holder.next(); ) {
      int link = big.link(holder.key);
      int rest = 0;
      for (int key : holder.keys) {
        holder.keys[rest] = key;
        rest += big.link(key) == link ? 0 : 1;
      }
      customers.computeIfAbsent(holder.key, unused -> new IntArrayList()).add(holder.customer);
      others
          .computeIfAbsent(holder.key, unused -> new ArrayList<>())
          .add(Arrays.copyOf(holder.keys, rest));
    }
    return customers
        .keySet()
        .intStream()
        .mapToLong(key ->
            Combinations.vote(
                big::link, key, big.holders(key), customers.get(key), others.get(key), votes))
        .sum();
  }
}
