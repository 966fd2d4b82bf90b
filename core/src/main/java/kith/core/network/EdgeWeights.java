package kith.core.network;

/**
 * The rule that makes an edge's weight from the keys that its two customers share. Within a link
 * only the best key counts, and links are independent evidence: p = 1 - prod(1 - p_link).
 *
 * <p>An instance is scratch space for several edges at once, each in a numbered slot. A slot must
 * get its keys by rising link, and the best key of each link first.
 */
public final class EdgeWeights {
  private final double[] weights;

  /** The last link that each slot got, plus one; 0 for a slot that is empty. */
  private final int[] lastLinks;

  private final int[] used;
  private int usedCount;
  private final int[] oneSlot = new int[1];

  public EdgeWeights(int slots) {
    weights = new double[slots];
    lastLinks = new int[slots];
    used = new int[slots];
  }

  /** Gives one key to the slots from {@code slots[from]} up to {@code slots[to]}. */
  public void addKey(int[] slots, int from, int to, int link, double probability) {
    for (int i = from; i < to; i++) {
      int slot = slots[i];
      if (lastLinks[slot] != link + 1) {
        if (lastLinks[slot] == 0) {
          used[usedCount++] = slot;
        }
        lastLinks[slot] = link + 1;
        weights[slot] = withLink(weights[slot], probability);
      }
    }
  }

  public void addKey(int slot, int link, double probability) {
    oneSlot[0] = slot;
    addKey(oneSlot, 0, 1, link, probability);
  }

  /** A weight with a further link's best key, in a form that does not lose a tiny probability. */
  static double withLink(double weight, double probability) {
    return weight + probability * (1 - weight);
  }

  /** The weight of a slot so far; 0 if it has no key. */
  public double get(int slot) {
    return weights[slot];
  }

  /** How many slots have a key. */
  public int usedCount() {
    return usedCount;
  }

  /** The i-th slot that got a key. */
  public int used(int i) {
    return used[i];
  }

  /** Empties the slots, at a cost of only those that were used. */
  public void clear() {
    for (int i = 0; i < usedCount; i++) {
      lastLinks[used[i]] = 0;
      weights[used[i]] = 0;
    }
    usedCount = 0;
  }
}
