package kith.profile.rings;

import java.util.List;

/**
 * What the search for rings found. Stored with the profiles.
 *
 * @param strong the rings that innocent sharing would hardly give
 * @param householdLinks the links that were found to mark a household
 * @param unmatchedCleared the lines of the file of cleared ties that match nothing
 */
public record RingReport(
    int rings,
    int strong,
    List<Named> first,
    List<String> householdLinks,
    List<Long> unmatchedCleared) {
  static final int NAMED = 3;

  /** One of the first rings. */
  public record Named(double score, String reasons) {}
}
