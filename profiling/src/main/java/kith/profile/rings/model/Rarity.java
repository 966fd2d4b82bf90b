package kith.profile.rings.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How usual each class of key is among these customers. Rings are few, so this is what innocence
 * looks like.
 */
public final class Rarity implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * The search follows the rarest classes for as long as one customer leads to fewer than so many
   * others. Past 1, everyone would be connected to everyone.
   */
  private static final double MAX_BRANCHING = 0.9;

  /** However small the table, so many keys cannot connect much. */
  private static final int FEW_KEYS = 20;

  private static final int LEAST_PAIRS = 20;

  /**
   * A link with so many times more holdings in crowds than in small keys is one of places. Its
   * small keys are slips.
   */
  private static final int MOSTLY_CROWDS = 4;

  /**
   * Smaller keys are crowds too, where many customers are in one: a tenth of them for keys of 18
   * households or more, and a quarter for those of 10.
   */
  private static final ImmutableMap<Integer, Double> CROWDED_SHARE_BY_BAND =
      ImmutableMap.of(5, 0.1, 4, 0.25);

  private final HashMap<KeyClass, Odds> followed = new HashMap<>();
  private final BitSet places = new BitSet();

  /**
   * What chance says of a key.
   *
   * @param alike how many keys of its link are at least as strange
   * @param keys how many keys of any link are as rare. There are many classes, so some rare one is
   *     always near.
   * @param share the part of all customers who hold one of those, and not a much larger one
   * @param pool among how many customers such a key's holders meet, which is fewer than all if they
   *     are neighbours
   */
  public record Odds(long alike, long keys, double share, double pool) implements Serializable {}

  /**
   * For each link, {@code chance} has how often two strangers share one of its big keys, and {@code
   * crowds} how many holdings those have that are too large to be ties. A link between neighbours
   * is never followed: those who live near one another close loops by geometry alone.
   */
  public Rarity(
      Census census,
      long customers,
      double[] chance,
      long[] crowds,
      java.util.function.IntPredicate isNearby) {
    for (int link = 0; link < crowds.length; link++) {
      long all = crowds[link] + holders(census, link, 0);
      long wide = crowds[link];
      for (Map.Entry<Integer, Double> share : CROWDED_SHARE_BY_BAND.entrySet()) {
        long from = crowds[link] + holders(census, link, share.getKey());
        wide = from >= share.getValue() * customers ? from : wide;
      }
      places.set(link, wide > MOSTLY_CROWDS * (all - wide));
    }
    List<KeyClass> foreign =
        census.classes.keySet().stream()
            .filter(
                kind -> !kind.domestic() && !isOfPlaces(kind.link()) && !isNearby.test(kind.link()))
            .sorted(
                Comparator.comparingLong((KeyClass kind) -> counts(census, kind).onward)
                    .thenComparing(KeyClass.ORDER))
            .toList();
    Map<KeyClass, Long> alike =
        Maps.toMap(foreign, kind -> sum(census, foreign, other -> other.exceeds(kind)).keys);
    List<KeyClass> chosen = new ArrayList<>();
    double branching = 0;
    for (KeyClass kind : foreign) {
      branching += (double) counts(census, kind).onward / customers;
      if (branching <= MAX_BRANCHING || requireNonNull(alike.get(kind)) <= FEW_KEYS) {
        chosen.add(kind);
      }
    }
    for (KeyClass kind : chosen) {
      long own = requireNonNull(alike.get(kind));
      Predicate<KeyClass> asRare = other -> requireNonNull(alike.get(other)) <= own;
      long holders =
          sum(census, chosen, asRare.and(other -> other.band() <= kind.band() + 1)).holders;
      followed.put(
          kind,
          new Odds(
              own,
              sum(census, chosen, asRare).keys,
              (double) holders / customers,
              customers * locality(census, kind.link(), chance)));
    }
  }

  private static long holders(Census census, int link, int leastBand) {
    return sum(
            census,
            List.copyOf(census.classes.keySet()),
            kind -> kind.link() == link && kind.band() >= leastBand)
        .holders;
  }

  private static Census.Counts sum(
      Census census, List<KeyClass> kinds, Predicate<KeyClass> wanted) {
    Census.Counts sum = new Census.Counts();
    kinds.stream().filter(wanted).forEach(kind -> sum.addAll(counts(census, kind)));
    return sum;
  }

  private static Census.Counts counts(Census census, KeyClass kind) {
    return requireNonNull(census.classes.get(kind));
  }

  /**
   * If a link's pairs share an agent ten times as often as strangers do, they come from a tenth of
   * the customers.
   */
  private static double locality(Census census, int link, double[] chance) {
    double part = 1;
    for (int other = 0; other < chance.length; other++) {
      if (census.pairsInContext[link][other] >= LEAST_PAIRS) {
        part =
            Math.min(part, chance[other] * census.pairs[link] / census.pairsInContext[link][other]);
      }
    }
    return part;
  }

  /** Whether it is normal for a link's key to have a crowd of holders, as a garage has. */
  public boolean isOfPlaces(int link) {
    return places.get(link);
  }

  /** Null for a class that households explain, or that is too common to follow. */
  public @Nullable Odds of(KeyClass kind) {
    return followed.get(kind);
  }
}
