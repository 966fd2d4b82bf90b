package kith.profile.rings.keys;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArraySet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kith.core.Seeds;
import kith.core.avro.DroppedKey;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.core.stage.StoredReasons;
import kith.core.storage.StageFiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.leads.Cleared;
import kith.profile.leads.Suspects;
import kith.profile.rings.model.Combinations;
import kith.profile.rings.model.SharedKey;
import kith.profile.rings.model.UsualAmounts;
import org.apache.avro.util.Utf8;

/**
 * Lists each customer's shared keys, and sends the list to each of those keys. The keys that were
 * dropped for their many holders count too, since one phone behind a dozen customers is the point.
 */
public record HoldingsJob(Suspects suspects, Layout layout) implements Reduction {
  public static final String KNOWN = "rings/known";
  public static final String AMOUNTS = "usual-amounts";

  /** A customer tells each key of only so many others, its smallest. */
  private static final int MAX_TOLD = 30;

  /** In place of a key's other holder, where it has several or that is not known. */
  private static final int NO_PARTNER = -1;

  /** A key of the network. Its {@code id} is only compared, and differs from run to run. */
  record HeldKey(long id, int link, int holders, int partner, Bytes label) {
    /**
     * Whether the two could have a second holder in common. Other keys say nothing of each other.
     */
    boolean mayOverlap(HeldKey other) {
      return partner == other.partner || partner == NO_PARTNER || other.partner == NO_PARTNER;
    }

    static final Comparator<HeldKey> SMALLEST_FIRST =
        Comparator.comparingInt(HeldKey::holders)
            .thenComparingInt(HeldKey::link)
            .thenComparing(HeldKey::label, Bytes::compare)
            .thenComparingLong(HeldKey::id);
  }

  /** A customer holds a small key. */
  private static final class Holding extends WireRecord {
    int customer;
    long key;
    int link;
    int holders;
    int partner;
    final Bytes label = new Bytes();

    Holding(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(
        Shuffle out,
        Parts parts,
        int customer,
        long key,
        int link,
        int holders,
        int partner,
        Bytes label)
        throws IOException {
      out.by(parts, customer, OnlyTag.RECORD)
          .putLong(key)
          .putSmall(link)
          .putSmall(holders)
          .putInt(partner)
          .putText(label);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      key = in.getLong();
      link = in.getSmall();
      holders = in.getSmall();
      partner = in.getInt();
      in.getText(label);
    }
  }

  /**
   * Recovers small keys from one part's edges: the edges of a key's first holder name all the
   * others.
   */
  public record FromEdges(Network network, int part) implements PartSource {

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      network.readEdges(
          task.conf(),
          part,
          edge -> {
            int lower = Math.min(edge.customer, edge.other);
            int higher = Math.max(edge.customer, edge.other);
            for (int i = 0; i < edge.reasons.size(); i++) {
              StoredReasons.StoredReason reason = edge.reasons.get(i);
              if (reason.firstHolder == lower && reason.holders <= SharedKey.MAX_HOLDERS) {
                long holders =
                    reason.label.length() == 0
                        ? Cleared.pair(lower, higher)
                        : (long) lower << Integer.SIZE | Integer.toUnsignedLong(reason.holderHash);
                long key = Seeds.mix(reason.label.hash() + reason.link, holders);
                Holding.send(
                    out,
                    network.parts(),
                    lower,
                    key,
                    reason.link,
                    reason.holders,
                    reason.holders == 2 ? higher : NO_PARTNER,
                    reason.label);
                Holding.send(
                    out,
                    network.parts(),
                    higher,
                    key,
                    reason.link,
                    reason.holders,
                    reason.holders == 2 ? lower : NO_PARTNER,
                    reason.label);
              }
            }
          });
    }
  }

  /** Reads one file of dropped keys. */
  public record FromDropped(Network network, StageFiles file) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes label = new Bytes();
      file.readAll(
          task.conf(),
          Network.DROPPED_KEYS,
          new DroppedKey(),
          key -> {
            if (key.getHolders() <= SharedKey.MAX_HOLDERS
                && "holders".contentEquals(key.getCause())) {
              Holding.send(
                  out,
                  network.parts(),
                  key.getCustomer(),
                  Seeds.mix(0, key.getKey()),
                  key.getLink(),
                  key.getHolders(),
                  NO_PARTNER,
                  label.view((Utf8) key.getLabel()));
            }
          });
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Network network = suspects.network();
    Suspects.Part part = suspects.new Part(task.conf(), task.index());
    BigKeys big = new BigKeys(task.conf(), network);
    int[] groupOf = network.readGroupMembers(task.conf(), task.index());
    try (Shuffle out = task.spool(SharedKeysJob.INPUT, layout)) {
      layout.forEachRange(
          buckets,
          network.parts(),
          task.index(),
          (first, end) -> {
            List<HeldKey> keys = new ArrayList<>();
            IntArrayList places = new IntArrayList();
            for (Holding holding = new Holding(buckets); holding.next(); ) {
              places.add(holding.customer - first);
              keys.add(
                  new HeldKey(
                      holding.key,
                      holding.link,
                      holding.holders,
                      holding.partner,
                      holding.label.detach()));
            }
            IntLists ofPlace = IntLists.positions(end - first, places);
            for (int customer = first; customer < end; customer++) {
              if (!suspects.cleared().customers().contains(customer)) {
                int place = customer - part.first;
                send(
                    out,
                    customer,
                    part.known.get(place) ? part.ids.string(place) : "",
                    distinct(keys, ofPlace, customer - first),
                    big,
                    groupOf[place]);
              }
            }
          });
    }
    task.counts().add(KNOWN, part.known.cardinality());
    task.note(AMOUNTS, usualAmounts(task));
  }

  private static List<HeldKey> distinct(List<HeldKey> keys, IntLists ofPlace, int place) {
    List<HeldKey> own = new ArrayList<>();
    LongSet seen = ofPlace.size(place) > MAX_TOLD ? new LongOpenHashSet() : new LongArraySet();
    for (int i = ofPlace.start(place); i < ofPlace.end(place); i++) {
      if (seen.add(keys.get(ofPlace.at(i)).id)) {
        own.add(keys.get(ofPlace.at(i)));
      }
    }
    return own;
  }

  private static void send(
      Shuffle out, int customer, String caseName, List<HeldKey> own, BigKeys big, int group)
      throws IOException {
    int[] bigKeys = big.smallestOf(group);
    for (int key : bigKeys) {
      if (big.holders(key) <= SharedKey.MAX_HOLDERS) {
        own.add(
            new HeldKey(
                Seeds.mix(1, key),
                big.link(key),
                big.holders(key),
                NO_PARTNER,
                Bytes.of(big.label(key))));
      }
      if (bigKeys.length > 1 && big.holders(key) <= Combinations.MAX_HOLDERS) {
        SharedKeysJob.BigHolder.send(out, key, customer, bigKeys);
      }
    }
    if (own.size() > MAX_TOLD) {
      own.sort(HeldKey.SMALLEST_FIRST);
    }
    HeldKey[] smallest = own.subList(0, Math.min(MAX_TOLD, own.size())).toArray(new HeldKey[0]);
    List<HeldKey> told = new ArrayList<>();
    for (HeldKey key : own) {
      told.clear();
      for (HeldKey other : smallest) {
        if (key.mayOverlap(other)) {
          told.add(other);
        }
      }
      SharedKeysJob.Holder.send(out, key, customer, caseName, group, told);
    }
  }

  private UsualAmounts usualAmounts(Task task) throws IOException {
    Network network = suspects.network();
    UsualAmounts usual = new UsualAmounts(network.measures().size());
    PartAmounts amounts = new PartAmounts(task.conf(), network, task.index());
    for (int place = 0;
        place < network.parts().size(task.index()) && !network.measures().isEmpty();
        place++) {
      usual.add(amounts.of(place));
    }
    return usual;
  }
}
