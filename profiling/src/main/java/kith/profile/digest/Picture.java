package kith.profile.digest;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableList;
import kith.core.Masking;
import org.jspecify.annotations.Nullable;

/**
 * What a page draws: some customers, the keys among them, and the pairs that are linked without a
 * key.
 *
 * @param pairs two positions in {@code members} and a link's number, for each such pair
 * @param keysLeftOut the keys that two of these members share, and that are not among {@code keys}
 */
public record Picture(
    ImmutableList<Member> members,
    ImmutableList<Key> keys,
    ImmutableList<Integer> pairs,
    int keysLeftOut,
    int pairsLeftOut) {
  /**
   * Besides the known cases and leads, a picture of a community has so many of its most central
   * members.
   */
  public static final int CENTRAL = 30;

  /** Past so many known cases, and as many leads, no picture could be read. */
  public static final int MOST_MARKED = 200;

  public static final int MOST_KEYS = 150;
  public static final int MOST_PAIRS = 400;

  private static final int LABEL_LENGTH = 60;

  /**
   * A customer.
   *
   * @param ref how the explorer's addresses name the customer; null in the report
   * @param lead the rank among the leads; 0 for one who is not marked
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Member(
      String id, @Nullable String ref, boolean flagged, int lead, @Nullable Centrality centrality) {
    public Member {
      id = name(id);
    }
  }

  /** Within the community that is drawn. */
  public record Centrality(int degree, float weightedDegree, float betweenness, float closeness) {}

  /**
   * A shared key.
   *
   * @param shown the positions in {@code members} of some of its holders
   * @param dropped why it links nobody; null if it does
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Key(
      @Nullable String ref,
      String link,
      String label,
      float probability,
      int holders,
      ImmutableList<Integer> shown,
      @Nullable String dropped) {
    public Key {
      label = Masking.shorten(label, LABEL_LENGTH);
    }
  }

  /** A customer's name as a page has it. */
  public static String name(String label) {
    return Masking.abbreviate(label, Masking.NAME_LENGTH);
  }
}
