package kith.profile.rings.model;

import com.google.common.math.DoubleMath;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A key that strangers share, as the search sees it.
 *
 * @param links its own link, and then those with a key of nearly the same holders; for a
 *     combination, those of its keys
 * @param name its link and label, for people
 * @param holders customers, in rising order
 * @param households for each holder, the place of the first holder of its household
 * @param surprise -log2 of how many such keys innocence would give
 * @param combination whether it stands for big keys that are held together far too often
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Tie(
    int[] links,
    String name,
    int[] holders,
    int[] households,
    Rarity.Odds odds,
    double surprise,
    boolean combination) {
  /** The same for every order of arrival. */
  static final Comparator<Tie> ORDER =
      Comparator.comparingDouble(Tie::surprise)
          .reversed()
          .thenComparing(Tie::holders, Arrays::compare)
          .thenComparing(Tie::name);

  public static Tie of(SharedKey key, String name, int[] households, Rarity.Odds odds) {
    return new Tie(
        Ints.concat(new int[] {key.link()}, key.echoes()),
        name,
        key.holders(),
        households,
        odds,
        -DoubleMath.log2((double) odds.keys()),
        false);
  }
}
