package kith.core.network;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import kith.core.collect.IntLists;

/**
 * The kept group edges without their weights, as a union of cliques: two customers are adjacent
 * through big keys exactly when their groups share a clique. A key that is strong enough is one
 * clique. Weaker keys give a clique where enough of them overlap.
 */
public final class CliqueCover {

  private final Groups groups;
  private final IntLists groupsOfClique;
  private final IntLists cliquesOfGroup;
  private final int[] cliqueSizes;

  public CliqueCover(Groups groups, double minProbability) {
    this.groups = groups;
    IntLists.Builder cliques = new IntLists.Builder();
    for (int key = 0; key < groups.keyCount(); key++) {
      IntList holders = IntArrayList.wrap(groups.groupsOfKey().copy(key));
      if (groups.keyProbability(key) > 0) {
        cover(holders, groups.keyProbability(key), groups.link(key), minProbability, cliques);
      }
    }
    groupsOfClique = cliques.build();
    cliquesOfGroup = groupsOfClique.transpose(groups.count());
    cliqueSizes = new int[groupsOfClique.count()];
    Arrays.setAll(
        cliqueSizes, clique -> customersIn(IntArrayList.wrap(groupsOfClique.copy(clique))));
  }

  /** Covers groups that share keys of joint weight {@code p}, from links up to {@code lastLink}. */
  private void cover(
      IntList holders, double p, int lastLink, double least, IntLists.Builder cliques) {
    if (customersIn(holders) < 2) {
      return;
    }
    if (Probability.kept(p, least)) {
      cliques.addList(holders);
      return;
    }
    Int2ObjectSortedMap<IntList> byFurtherKey = new Int2ObjectAVLTreeMap<>();
    IntLists keys = groups.keysOfGroup();
    for (int group : holders) {
      // This also ends the search early where no choice of keys can be enough.
      if (!Probability.kept(groups.innerProbability(group), least)) {
        continue;
      }
      for (int i = keys.start(group); i < keys.end(group); i++) {
        int key = keys.at(i);
        double further = groups.keyProbability(key);
        if (groups.link(key) > lastLink && further > 0 && !Probability.kept(further, least)) {
          byFurtherKey.computeIfAbsent(key, unused -> new IntArrayList()).add(group);
        }
      }
    }
    for (Int2ObjectMap.Entry<IntList> entry : byFurtherKey.int2ObjectEntrySet()) {
      int key = entry.getIntKey();
      cover(
          entry.getValue(),
          EdgeWeights.withLink(p, groups.keyProbability(key)),
          groups.link(key),
          least,
          cliques);
    }
  }

  private int customersIn(IntList someGroups) {
    int customers = 0;
    for (int i = 0; i < someGroups.size(); i++) {
      customers += groups.size(someGroups.getInt(i));
    }
    return customers;
  }

  public IntLists groupsOfClique() {
    return groupsOfClique;
  }

  public IntLists cliquesOfGroup() {
    return cliquesOfGroup;
  }

  /** How many neighbours big keys give each member of a group. {@code seen} is scratch, all 0. */
  private int degree(int group, int[] seen) {
    int largest = largestClique(group);
    if (largest < 0) {
      return 0;
    }
    // The largest clique is counted from its size, so its many groups are never listed.
    int reached = cliqueSizes[largest];
    for (int i = cliquesOfGroup.start(group); i < cliquesOfGroup.end(group); i++) {
      int clique = cliquesOfGroup.at(i);
      if (clique == largest) {
        continue;
      }
      for (int j = groupsOfClique.start(clique); j < groupsOfClique.end(clique); j++) {
        int other = groupsOfClique.at(j);
        if (seen[other] != group + 1) {
          seen[other] = group + 1;
          reached += cliquesOfGroup.contains(other, largest) ? 0 : groups.size(other);
        }
      }
    }
    return reached - 1;
  }

  private int largestClique(int group) {
    int largest = -1;
    for (int i = cliquesOfGroup.start(group); i < cliquesOfGroup.end(group); i++) {
      int clique = cliquesOfGroup.at(i);
      if (largest < 0 || cliqueSizes[clique] > cliqueSizes[largest]) {
        largest = clique;
      }
    }
    return largest;
  }

  /** For each group, its members' degree through big keys, or {@code cap} if that is less. */
  public int[] degreesUpTo(int cap) {
    int[] seen = new int[groups.count()];
    int[] degrees = new int[groups.count()];
    for (int group = 0; group < degrees.length; group++) {
      int largest = largestClique(group);
      degrees[group] =
          largest >= 0 && cliqueSizes[largest] > cap ? cap : Math.min(cap, degree(group, seen));
    }
    return degrees;
  }
}
