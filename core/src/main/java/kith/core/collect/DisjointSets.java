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

  /** Joins an element with the first {@code count} others, and overwrites those. */
  public void union(int element, int[] others, int count) {
    for (int i = 0; i < count; i++) {
      others[i] = parents[others[i]]; // In a loop of their own these reads overlap.
    }
    int root = find(element);
    for (int i = 0; i < count; i++) {
      if (others[i] != root) {
        union(root, others[i]);
        root = find(root);
      }
    }
  }
}
