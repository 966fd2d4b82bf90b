package kith.profile.leads;

import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What the leads are.
 *
 * @param likely those with a score of a half or more
 * @param newAndLikely those of them that are new; null if there is no run to compare with
 * @param holdout null unless some known cases were held out
 */
public record LeadReport(
    long leads,
    long likely,
    @Nullable Long newAndLikely,
    List<Named> first,
    @Nullable Holdout holdout)
    implements Serializable {
  /** One of the first leads, by the name that people may see. */
  public record Named(
      String customer, double score, int ring, String via, boolean isNew, long community)
      implements Serializable {}

  /**
   * How well the leads find the known cases that they were not told of.
   *
   * @param chance the precision of picking at random
   * @param precisionAt by the number of leads taken
   */
  public record Holdout(
      long hidden,
      long found,
      double chance,
      double averagePrecision,
      SortedMap<Long, Double> precisionAt)
      implements Serializable {}
}
