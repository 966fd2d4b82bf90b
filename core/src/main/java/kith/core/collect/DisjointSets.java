package kith.core.collect;

import java.util.Arrays;

/** Union-find in which the root of a set is always its smallest element. */
public final class DisjointSets {
  private final int[] parents;

  public DisjointSets(int size) {
    parents = new int[size];
    Arrays.setAll(parents, element -> element);
  }

  public int find(int element) {
    while (parents[element] != element) {
      parents[element] = parents[parents[element]];
      element = parents[element];
    }
    return element;
  }

  public void union(int a, int b) {
    int rootA = find(a);
    int rootB = find(b);
    parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
}
