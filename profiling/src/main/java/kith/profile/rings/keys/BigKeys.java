package kith.profile.rings.keys;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.network.Groups;
import kith.core.stage.Network;
import kith.profile.rings.model.Combinations;
import kith.profile.rings.model.SharedKey;
import org.apache.hadoop.conf.Configuration;

/** A network's big keys, with their holders counted once. */
public final class BigKeys {
  private final Groups groups;
  private final List<String> labels;
  private final List<String> links;
  private final int[] holders;

  public BigKeys(Configuration conf, Network network) throws IOException {
    groups = network.readGroups(conf);
    labels = network.readKeyLabels(conf);
    links = network.links();
    holders = IntStream.range(0, groups.keyCount()).map(groups::holders).toArray();
  }

  public int link(int key) {
    return groups.link(key);
  }

  public int holders(int key) {
    return holders[key];
  }

  String label(int key) {
    return labels.get(key);
  }

  /** Its link and label, for people. */
  public String name(int key) {
    return links.get(link(key)) + " " + label(key);
  }

  /** A group's keys in rising order, or its smallest ones if it has too many to combine. */
  public int[] smallestOf(int group) {
    int[] keys = group == Groups.NONE ? new int[0] : groups.keysOfGroup().copy(group);
    if (keys.length > Combinations.MAX_KEYS) {
      IntArrays.stableSort(keys, (a, b) -> Integer.compare(holders[a], holders[b]));
      keys = Arrays.copyOf(keys, Combinations.MAX_KEYS);
      Arrays.sort(keys);
    }
    return keys;
  }

  /** For each link, the holdings of its keys that are too large to be ties. */
  public long[] crowds() {
    long[] crowds = new long[links.size()];
    for (int key = 0; key < holders.length; key++) {
      crowds[link(key)] += holders[key] > SharedKey.MAX_HOLDERS ? holders[key] : 0;
    }
    return crowds;
  }

  /** For each link, how often two of so many customers share one of its big keys. */
  public double[] chanceOfSharing(int customers) {
    double[] chance = new double[links.size()];
    for (int key = 0; key < holders.length; key++) {
      chance[link(key)] += Math.pow((double) holders[key] / customers, 2);
    }
    return chance;
  }
}
