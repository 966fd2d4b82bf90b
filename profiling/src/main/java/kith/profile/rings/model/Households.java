package kith.profile.rings.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import kith.core.collect.DisjointSets;

/**
 * Which links mark a household. They are not named, but found: whoever shares a phone, or a card,
 * nearly always shares the address too, and it is not so the other way round.
 */
public final class Households implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * A link marks households if it holds together this part of the small keys of two other links.
   */
  private static final double NEARLY_ALWAYS = 0.6;

  private static final int WITNESSES = 2;
  private static final int LEAST_KEYS = 20;

  /** A link whose big keys strangers share this often says nothing. */
  private static final double MAX_CHANCE = 0.1;

  private final BitSet marks = new BitSet();

  /**
   * The marks that no other mark nearly always comes with. A key of theirs needs no second witness.
   */
  private final BitSet standAlone = new BitSet();

  /**
   * Counts, for each two links, how often all holders of a small key of one share a key of the
   * other.
   */
  public static final class Counter implements Serializable {
    private static final long serialVersionUID = 1;
    private final long[] keys;
    private final long[][] together;

    public Counter(int links) {
      keys = new long[links];
      together = new long[links][links];
    }

    public void add(SharedKey key) {
      if (key.holders().length <= SharedKey.MAX_HOUSEHOLD) {
        keys[key.link()]++;
        BitSet holding = holdingAll(key);
        for (int link = holding.nextSetBit(0); link >= 0; link = holding.nextSetBit(link + 1)) {
          together[key.link()][link]++;
        }
      }
    }

    public void addAll(Counter other) {
      for (int link = 0; link < keys.length; link++) {
        keys[link] += other.keys[link];
        for (int second = 0; second < keys.length; second++) {
          together[link][second] += other.together[link][second];
        }
      }
    }
  }

  /** {@code chance} has, for each link, how often two strangers share one of its big keys. */
  public Households(Counter counts, double[] chance) {
    for (int link = 0; link < chance.length; link++) {
      int witnesses = 0;
      for (int other = 0; other < chance.length; other++) {
        witnesses +=
            other != link
                    && counts.keys[other] >= LEAST_KEYS
                    && counts.together[other][link] >= NEARLY_ALWAYS * counts.keys[other]
                ? 1
                : 0;
      }
      marks.set(link, witnesses >= WITNESSES && chance[link] < MAX_CHANCE);
    }
    for (int link : marks.stream().toArray()) {
      standAlone.set(
          link,
          marks.stream()
              .noneMatch(other ->
                  other != link
                      && counts.together[link][other] >= NEARLY_ALWAYS * counts.keys[link]));
    }
  }

  private static BitSet holdingAll(SharedKey key) {
    BitSet links = new BitSet();
    for (SharedKey.Circle circle : key.circles()) {
      links.set(circle.link(), circle.hasAll());
    }
    for (SharedKey.Context context : key.contexts()) {
      if (context.holders() == key.holders().length) {
        links.set(context.link());
      }
    }
    return links;
  }

  public boolean marks(int link) {
    return marks.get(link);
  }

  /**
   * For each holder, the place of the first holder of its household. A cleared tie counts as one
   * too.
   */
  public int[] of(SharedKey key) {
    int[] roots = new int[key.holders().length];
    if (roots.length <= SharedKey.MAX_HOUSEHOLD
        && (standAlone.get(key.link()) || holdingAll(key).intersects(marks))) {
      return roots;
    }
    DisjointSets sets = new DisjointSets(roots.length);
    for (SharedKey.Circle circle : key.circles()) {
      for (int place = 0; place < roots.length && marks(circle.link()); place++) {
        sets.union(place, circle.roots()[place]);
      }
    }
    int[] cleared = key.cleared();
    for (int place = 0; cleared != null && place < roots.length; place++) {
      sets.union(place, cleared[place]);
    }
    Arrays.setAll(roots, sets::find);
    return roots;
  }

  /** Keys of one class are alike, so their number says how usual such a key is. */
  public KeyClass classOf(SharedKey key, int[] roots) {
    int households = 0;
    for (int place = 0; place < roots.length; place++) {
      households += roots[place] == place ? 1 : 0;
    }
    int contexts = 0;
    for (SharedKey.Context context : key.contexts()) {
      // Relatives go to one agent anyway, so each household counts once.
      boolean most = 3 * (context.holders() - (roots.length - households)) >= 2 * households;
      contexts +=
          most && context.holders() - (roots.length - households) > 1 && !marks(context.link())
              ? 1
              : 0;
    }
    return KeyClass.of(key.link(), households, roots.length, contexts);
  }
}
