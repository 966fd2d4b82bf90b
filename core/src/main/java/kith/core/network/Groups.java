package kith.core.network;

import com.google.common.base.Suppliers;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import kith.core.collect.IntLists;

/**
 * The dense half of the compact network: the big keys, and the groups of customers who hold the
 * same ones. All pairs between two groups, or within one, have the same weight. Those weights are
 * derived from the keys when needed and never stored, since they grow with the square of the
 * groups.
 *
 * <p>Invariants: keys are numbered by link and then by falling probability, and each group lists
 * its keys in rising order. So the first key that two groups share in a link is their best one
 * there.
 */
public final class Groups {
  /** The group of a customer who holds no big key. */
  public static final int NONE = -1;

  private final int[] keyLinks;
  private final double[] keyProbabilities;
  private final IntLists keysOfGroup;
  private final IntLists groupsOfKey;
  private final int[] sizes;
  private final double[] innerProbabilities;
  private final java.util.function.Supplier<CliqueTerms> terms;

  public Groups(int[] keyLinks, double[] keyProbabilities, IntLists keysOfGroup, int[] sizes) {
    this.keyLinks = keyLinks;
    this.keyProbabilities = keyProbabilities;
    this.keysOfGroup = keysOfGroup;
    this.groupsOfKey = keysOfGroup.transpose(keyLinks.length);
    this.sizes = sizes;
    terms = Suppliers.memoize(() -> new CliqueTerms(keysOfGroup, groupsOfKey));
    innerProbabilities = new double[sizes.length];
    EdgeWeights weight = new EdgeWeights(1);
    for (int group = 0; group < sizes.length; group++) {
      weight.clear();
      for (int i = keysOfGroup.start(group); i < keysOfGroup.end(group); i++) {
        weight.addKey(0, keyLinks[keysOfGroup.at(i)], keyProbabilities[keysOfGroup.at(i)]);
      }
      innerProbabilities[group] = weight.get(0);
    }
  }

  public int count() {
    return sizes.length;
  }

  public int size(int group) {
    return sizes[group];
  }

  public int keyCount() {
    return keyLinks.length;
  }

  public int link(int key) {
    return keyLinks[key];
  }

  public double keyProbability(int key) {
    return keyProbabilities[key];
  }

  public int holders(int key) {
    int holders = 0;
    for (int i = groupsOfKey.start(key); i < groupsOfKey.end(key); i++) {
      holders += sizes[groupsOfKey.at(i)];
    }
    return holders;
  }

  public IntLists keysOfGroup() {
    return keysOfGroup;
  }

  public IntLists groupsOfKey() {
    return groupsOfKey;
  }

  /** Visits the keys that both groups hold, in rising order. Either group may be {@link #NONE}. */
  public void forEachSharedKey(int group, int other, IntConsumer visitor) {
    if (group != NONE && other != NONE) {
      keysOfGroup.forEachShared(group, other, visitor);
    }
  }

  /** The weight between members of two groups. {@code scratch} has one slot. */
  public double probability(int group, int other, EdgeWeights scratch) {
    scratch.clear();
    forEachSharedKey(group, other, key -> scratch.addKey(0, keyLinks[key], keyProbabilities[key]));
    return scratch.get(0);
  }

  /** The first key that both groups hold, or -1. Either group may be {@link #NONE}. */
  public int firstSharedKey(int group, int other) {
    return group == NONE || other == NONE ? -1 : keysOfGroup.firstShared(group, other);
  }

  /**
   * Some customers on their own.
   *
   * @param groups their groups, in the order in which they were given
   * @param keys for each key of {@code groups}, its number in the whole network
   */
  public record Subset(Groups groups, IntList keys) {}

  /** Takes {@code counts[i]} members of each chosen group, and the keys that two of them share. */
  public Subset subset(IntList chosen, int[] counts) {
    IntLists held = keysOfGroup.select(chosen);
    Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
    for (int group = 0; group < counts.length; group++) {
      for (int i = held.start(group); i < held.end(group); i++) {
        numbers.addTo(held.at(i), counts[group]);
      }
    }
    numbers.values().removeIf((int holders) -> holders < 2);
    int[] keys = numbers.keySet().toIntArray();
    Arrays.sort(keys);
    int[] links = new int[keys.length];
    double[] probabilities = new double[keys.length];
    for (int key = 0; key < keys.length; key++) {
      numbers.put(keys[key], key);
      links[key] = keyLinks[keys[key]];
      probabilities[key] = keyProbabilities[keys[key]];
    }
    return new Subset(
        new Groups(
            links, probabilities, held.filter(numbers::containsKey).map(numbers::get), counts),
        IntArrayList.wrap(keys));
  }

  /** The weight between two members of one group. */
  public double innerProbability(int group) {
    return innerProbabilities[group];
  }

  /** The weights between the groups, as a function of their probability. */
  public GroupWeights weights(DoubleUnaryOperator weightOfProbability) {
    return new GroupWeights(this, terms.get(), weightOfProbability);
  }

  /** One task's share of the sum of all degrees through big keys, which is twice those edges. */
  public long edgeEnds(double minProbability, int share, int shares) {
    return (long) weights(p -> Probability.kept(p, minProbability) ? 1 : 0).total(share, shares);
  }

  /** Gives a group's keys to some of their holders, with a slot for each group. */
  void addNeighbours(int group, IntLists among, EdgeWeights weights) {
    for (int i = keysOfGroup.start(group); i < keysOfGroup.end(group); i++) {
      int key = keysOfGroup.at(i);
      weights.addKey(
          among.values(), among.start(key), among.end(key), keyLinks[key], keyProbabilities[key]);
    }
  }

  /**
   * Scratch space that lists the weighted group edges of one group at a time, its loop included.
   */
  public final class Neighbours {
    private final EdgeWeights weights = new EdgeWeights(sizes.length);

    /** Finds the groups that share a key with this one, and returns how many there are. */
    public int load(int group) {
      weights.clear();
      addNeighbours(group, groupsOfKey, weights);
      return weights.usedCount();
    }

    /** The i-th group found. */
    public int group(int i) {
      return weights.used()[i];
    }

    /** The weight towards any group; 0 if it was not found. */
    public double probability(int other) {
      return weights.get(other);
    }
  }
}
