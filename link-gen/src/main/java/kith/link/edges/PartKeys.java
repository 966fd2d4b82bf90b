package kith.link.edges;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import kith.core.avro.DroppedKey;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Buckets;
import org.apache.avro.file.DataFileWriter;

/** The big keys of one part's customers, and of those at the far ends of its edges. */
final class PartKeys {
  private final Parts parts;
  private final int part;
  private final KeyRules rules;
  private Fates fates =
      new Fates(new FoundKey[0], new int[0], new double[0], new int[0], new int[0]);
  private int[] groupOfSet = {};

  /** For a part in the high half and its set in the low: the place in the next two lists. */
  private final Long2IntOpenHashMap places = new Long2IntOpenHashMap();

  /** By their final numbers, in rising order. */
  private final IntLists kept;

  /** By the numbers that they were found under. */
  private final IntLists dropped;

  /**
   * What became of each key that was found. {@code finalKeys} has its final number or -1, and
   * {@code foundKeys} the way back.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Fates(
      FoundKey[] found, int[] holders, double[] probabilities, int[] foundKeys, int[] finalKeys)
      implements Serializable {}

  /** Reads the first records of a reducer's first bucket. */
  PartKeys(Buckets buckets, Parts parts, int part, KeyRules rules) throws IOException {
    this.parts = parts;
    this.part = part;
    this.rules = rules;
    for (EdgesInput.TableShare share = new EdgesInput.TableShare(buckets); share.next(); ) {
      fates = Serialized.fromBytes(share.keys.copy(), Fates.class);
      groupOfSet = share.groupOfSet;
    }
    IntLists.Builder keptLists = new IntLists.Builder();
    IntLists.Builder droppedLists = new IntLists.Builder();
    IntArrayList keys = new IntArrayList();
    for (EdgesInput.KeySet set = new EdgesInput.KeySet(buckets); set.next(); keys.clear()) {
      places.put((long) set.part << 32 | set.set, places.size());
      for (int key : set.keys) {
        if (fates.finalKeys[key] >= 0) {
          keys.add(fates.finalKeys[key]);
        } else {
          droppedLists.add(key);
        }
      }
      keys.unstableSort(null);
      keptLists.addList(keys);
      droppedLists.endList();
    }
    kept = keptLists.build();
    dropped = droppedLists.build();
  }

  /** The group of one of this part's sets, or {@link Groups#NONE}. */
  int groupOf(int set) {
    return groupOfSet[set];
  }

  int link(int key) {
    return fates.found[fates.foundKeys[key]].link();
  }

  double probability(int key) {
    return fates.probabilities[fates.foundKeys[key]];
  }

  /**
   * Lists the keys that a set of this part shares with that of any customer, in rising order.
   * Either set may be {@link Groups#NONE}.
   */
  void listShared(int set, int other, int otherSet, IntArrayList shared) {
    if (set != Groups.NONE && otherSet != Groups.NONE) {
      kept.forEachShared(
          places.get((long) part << 32 | set),
          places.get((long) parts.of(other) << 32 | otherSet),
          shared::add);
    }
  }

  /** Notes each key of a customer's set that turned out to link nobody. */
  void writeDropped(int customer, int set, DataFileWriter<DroppedKey> file) throws IOException {
    for (int key : dropped.copy(places.get((long) part << 32 | set))) {
      FoundKey big = fates.found[key];
      // Small keys have the numbers from 0 up.
      file.append(
          new DroppedKey(
              customer,
              big.link(),
              -1L - key,
              big.label(),
              fates.holders[key],
              rules.whyDropped(big.link(), big.worth())));
    }
  }
}
