package kith.report.verdict;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts as they bear on one network. Of those on a customer or a tie the latest stands,
 * whichever of their names each gave.
 */
public final class StandingVerdicts {
  private final Map<String, Integer> numbers;
  private final Map<Set<Integer>, Verdict> standing = new LinkedHashMap<>();
  private final Map<Set<Verdict.Party>, Verdict> unmatched = new HashMap<>();

  /**
   * The verdicts come oldest first. {@code numbers} has the customer of each of their names that is
   * somebody's.
   */
  public StandingVerdicts(List<Verdict> verdicts, Map<String, Integer> numbers) {
    this.numbers = numbers;
    for (Verdict verdict : verdicts) {
      Set<Integer> subject =
          verdict.parties().stream()
              .map(this::customerOf)
              .filter(Objects::nonNull)
              .collect(toImmutableSet());
      // A tie whose ends have become one customer must not pass for a verdict on that customer.
      if (subject.size() == verdict.parties().size()) {
        replace(standing, subject, verdict);
      } else {
        replace(unmatched, ImmutableSet.copyOf(verdict.parties()), verdict);
      }
    }
  }

  private static <S> void replace(Map<S, Verdict> latest, S subject, Verdict verdict) {
    latest.remove(subject);
    if (verdict.kind() != Verdict.Kind.REOPENED) {
      latest.put(subject, verdict);
    }
  }

  /** Null for somebody who is no customer. */
  public @Nullable Integer customerOf(Verdict.Party party) {
    Integer byId = numbers.get(party.id());
    return byId != null ? byId : numbers.get(party.record());
  }

  /** By the one or two customers whom each is about, oldest first. */
  public Map<Set<Integer>, Verdict> bySubject() {
    return standing;
  }

  public Set<Set<Integer>> subjects(Verdict.Kind kind) {
    return Maps.filterValues(standing, verdict -> verdict.kind() == kind).keySet();
  }

  /** How many stand on somebody who is no customer. */
  public int unmatched() {
    return unmatched.size();
  }
}
