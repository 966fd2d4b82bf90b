package kith.profile.digest;

import java.util.List;
import java.util.Map;
import kith.core.stage.Profiles;
import kith.profile.history.Previous;
import kith.profile.leads.LeadReport;
import kith.profile.rings.RingReport;
import org.jspecify.annotations.Nullable;

/**
 * What the profile stage did. Stored with the profiles.
 *
 * @param sampled the communities whose shortest paths were estimated
 * @param normDegrees the members in each twentieth of the range from 0 to 1
 * @param centralizations the same for the communities
 * @param nextId no community of this run or its predecessors has had this id or a higher one
 * @param changes how many there were of each kind; null without a previous run
 * @param rings null if there was no search for rings, and so are {@code leads}
 * @param review null in format 1
 */
public record ProfileReport(
    double pathBudget,
    long sampled,
    List<Long> normDegrees,
    List<Long> centralizations,
    long nextId,
    @Nullable Map<String, Long> changes,
    @Nullable RingReport rings,
    @Nullable LeadReport leads,
    @Nullable Review review) {
  /**
   * What investigators had decided before this run.
   *
   * @param digest changes with the cleared file and the verdicts
   * @param unmatched the verdicts that name somebody who is no customer
   * @param folders where the verdicts were read from
   */
  public record Review(String digest, int verdicts, int unmatched, List<String> folders) {}

  public ProfileReport with(Review read) {
    return new ProfileReport(
        pathBudget, sampled, normDegrees, centralizations, nextId, changes, rings, leads, read);
  }

  /** For a run that continues these profiles. */
  public Previous asPrevious(Profiles files, boolean isRepeat) {
    return new Previous(files, nextId, rings == null ? 1 : rings.nextId(), isRepeat);
  }

  public ProfileReport withChanges(Map<String, Long> others) {
    return new ProfileReport(
        pathBudget, sampled, normDegrees, centralizations, nextId, others, rings, leads, review);
  }

  public ProfileReport with(RingReport found, LeadReport listed) {
    return new ProfileReport(
        pathBudget, sampled, normDegrees, centralizations, nextId, changes, found, listed, review);
  }
}
