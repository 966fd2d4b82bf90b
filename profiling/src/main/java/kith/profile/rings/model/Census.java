package kith.profile.rings.model;

import java.io.Serializable;
import java.util.HashMap;

/** How many keys there are of each class, and how the known cases fall among their holders. */
public final class Census implements Serializable {
  private static final long serialVersionUID = 1;

  final HashMap<KeyClass, Counts> classes = new HashMap<>();

  /** For each link, its keys that two strangers share. */
  final long[] pairs;

  /** Of those, by a second link, how many pairs share one of its big keys too. */
  final long[][] pairsInContext;

  /** The counts of one class. */
  static final class Counts implements Serializable {
    private static final long serialVersionUID = 1;
    long keys;
    long holders;

    /** For each holder, the other holders. */
    long onward;

    /** Holders who share the key with a known case. */
    long exposed;

    long exposedCases;
    long cases;

    void addAll(Counts other) {
      keys += other.keys;
      holders += other.holders;
      onward += other.onward;
      exposed += other.exposed;
      exposedCases += other.exposedCases;
      cases += other.cases;
    }
  }

  public Census(int links) {
    pairs = new long[links];
    pairsInContext = new long[links][links];
  }

  public void add(SharedKey key, KeyClass kind) {
    int size = key.holders().length;
    int cases = key.knownCases();
    Counts counts = classes.computeIfAbsent(kind, unused -> new Counts());
    counts.keys++;
    counts.holders += size;
    counts.onward += size * (size - 1L);
    counts.cases += cases;
    counts.exposed += cases == 0 ? 0 : cases == 1 ? size - 1 : size;
    counts.exposedCases += cases > 1 ? cases : 0;
    if (size == 2 && !kind.domestic()) {
      pairs[key.link()]++;
      key.contexts().forEach(context -> pairsInContext[key.link()][context.link()]++);
    }
  }

  public void addAll(Census other) {
    other.classes.forEach(
        (kind, counts) -> classes.computeIfAbsent(kind, unused -> new Counts()).addAll(counts));
    for (int link = 0; link < pairs.length; link++) {
      pairs[link] += other.pairs[link];
      for (int second = 0; second < pairs.length; second++) {
        pairsInContext[link][second] += other.pairsInContext[link][second];
      }
    }
  }
}
