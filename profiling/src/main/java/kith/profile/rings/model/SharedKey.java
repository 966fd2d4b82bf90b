package kith.profile.rings.model;

import com.google.common.primitives.Ints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key with few enough holders to tie them to each other, and what else they have in common.
 *
 * @param holders customers, in rising order
 * @param caseNames for each holder, its id if it is a known case, else an empty text
 * @param circles how the holders fall into groups by the household-sized keys of other links
 * @param cleared the same by cleared ties; null if there is none among them
 * @param contexts for each link whose big keys two holders share, the one that most of them do
 * @param echoes the other links that have a key with nearly the same holders
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SharedKey(
    int link,
    String label,
    int[] holders,
    List<String> caseNames,
    List<Circle> circles,
    int @Nullable [] cleared,
    List<Context> contexts,
    int[] echoes) {
  /** A key with more holders is an agent or a place, and no tie between any two of them. */
  public static final int MAX_HOLDERS = 100;

  /** A household has no more members. */
  public static final int MAX_HOUSEHOLD = 8;

  /** {@code roots} has, for each holder, the place of the first holder in its group. */
  public record Circle(int link, int[] roots) {
    boolean hasAll() {
      return Ints.max(roots) == 0;
    }
  }

  /** So many of the holders also hold one big key of this link. */
  public record Context(int link, int holders) {}

  public int knownCases() {
    int count = 0;
    for (String name : caseNames) {
      count += name.isEmpty() ? 0 : 1;
    }
    return count;
  }

  /**
   * The place of a known case among the other holders, whose tie to this one is not cleared; else
   * -1.
   */
  public int caseBeside(int place) {
    for (int other = 0; other < holders.length; other++) {
      if (other != place
          && !caseNames.get(other).isEmpty()
          && (cleared == null || cleared[other] != cleared[place])) {
        return other;
      }
    }
    return -1;
  }
}
