package kith.report.verdict;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.InputException;

/**
 * An investigator's decision on a customer, or on the tie between two. The latest on each stands.
 *
 * @param customer an id, as the CSV files have it
 * @param other empty for a verdict on one customer
 */
public record Verdict(
    String id, Instant time, Kind kind, String customer, String other, String note, String by) {
  static final ImmutableList<String> HEADER =
      ImmutableList.of("id", "time", "verdict", "customer", "other", "note", "by");

  static final Comparator<Verdict> OLDEST_FIRST =
      Comparator.comparing(Verdict::time).thenComparing(Verdict::id);

  /** What was decided. */
  public enum Kind {
    CLEARED,
    CONFIRMED,
    /** Takes back the verdict before it. */
    REOPENED;

    public String label() {
      return Ascii.toLowerCase(name());
    }

    public static Kind of(String label) {
      return Enums.getIfPresent(Kind.class, Ascii.toUpperCase(label))
          .toJavaUtil()
          .orElseThrow(() -> new InputException("a verdict is cleared, confirmed or reopened"));
    }
  }

  /** Whom it is about. A tie is the same from both ends. */
  public ImmutableSet<String> subject() {
    return other.isEmpty() ? ImmutableSet.of(customer) : ImmutableSet.of(customer, other);
  }

  /** Those that have not been replaced or taken back, oldest first. */
  public static List<Verdict> standing(Collection<Verdict> all) {
    Map<Set<String>, Verdict> latest = new HashMap<>();
    all.stream().sorted(OLDEST_FIRST).forEach(verdict -> latest.put(verdict.subject(), verdict));
    return latest.values().stream()
        .filter(verdict -> verdict.kind != Kind.REOPENED)
        .sorted(OLDEST_FIRST)
        .toList();
  }

  List<String> cells() {
    return List.of(id, time.toString(), kind.label(), customer, other, note, by);
  }
}
