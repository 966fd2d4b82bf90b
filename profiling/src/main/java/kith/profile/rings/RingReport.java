package kith.profile.rings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the search for rings found. Stored with the profiles.
 *
 * @param strong the rings that innocent sharing would hardly give
 * @param newAndStrong those of them that the previous run did not list; null without one
 * @param nextId no ring of this run or its predecessors has had this id or a higher one
 * @param householdLinks the links that were found to mark a household
 * @param unmatchedCleared the lines of the file of cleared ties that match nothing
 */
public record RingReport(
    int rings,
    int strong,
    @Nullable Integer newAndStrong,
    long nextId,
    List<Named> first,
    List<String> householdLinks,
    List<Long> unmatchedCleared) {
  static final int NAMED = 3;

  /** One of the first rings. */
  public record Named(int id, boolean isNew, double score, String reasons) {}
}
