package kith.profile.rings.model;

import com.google.common.math.IntMath;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.Comparator;

/**
 * Keys that are alike.
 *
 * @param domestic whether all holders are one household
 * @param band of the number of households, or of a domestic key's holders: 2, 3, 4 to 5, 6 to 9,
 *     and so on
 * @param contexts in how many links most of the households also share a big key, such as a garage
 */
public record KeyClass(int link, boolean domestic, int band, int contexts) implements Serializable {
  static final Comparator<KeyClass> ORDER =
      Comparator.comparingInt(KeyClass::link)
          .thenComparing(KeyClass::domestic)
          .thenComparingInt(KeyClass::band)
          .thenComparingInt(KeyClass::contexts);

  private static final int MAX_CONTEXTS = 3;

  static KeyClass of(int link, int households, int holders, int contexts) {
    return new KeyClass(
        link,
        households == 1,
        IntMath.log2((households == 1 ? holders : households) - 1, RoundingMode.CEILING),
        Math.min(MAX_CONTEXTS, contexts));
  }

  /** Whether a key of this class is at least as strange as one of that. */
  boolean exceeds(KeyClass other) {
    return link == other.link && !domestic && band >= other.band && contexts >= other.contexts;
  }
}
