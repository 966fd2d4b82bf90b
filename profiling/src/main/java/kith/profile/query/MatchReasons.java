package kith.profile.query;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import kith.core.avro.MatchedPair;
import kith.core.avro.MatchedPerson;
import kith.profile.index.NetworkIndex;

/** Looks up why records were taken for one person. */
public final class MatchReasons {
  private MatchReasons() {}

  /**
   * One field of two records.
   *
   * @param first its value as people may see it, and so is {@code second}
   * @param bits the evidence for one person against strangers
   */
  public record Field(String first, String second, String agreement, double bits) {}

  /** Two records that were compared. */
  public record Step(
      String record, String other, double probability, ImmutableList<Field> fields) {}

  /** The fewest comparisons that lead from one record to the other. Usually that is one. */
  public record Match(String matching, double probability, ImmutableList<Step> steps) {}

  /** A match for each person that has one of {@code first} and one of {@code second}. */
  static ImmutableList<Match> between(
      NetworkIndex network, CustomerNames names, Set<String> first, Set<String> second)
      throws IOException {
    List<Match> matches = new ArrayList<>();
    network.readMatches(
        first,
        person -> {
          Map<Integer, String> starts = find(person, first);
          Map<Integer, String> ends = starts.isEmpty() ? starts : find(person, second);
          if (!ends.isEmpty()) {
            matches.add(
                new Match(
                    person.getMatching().toString(),
                    person.getProbability(),
                    chain(person, starts, ends, names)));
          }
        });
    return ImmutableList.sortedCopyOf(
        Comparator.comparing(Match::matching).thenComparing(Match::toString), matches);
  }

  /** The wanted ids, by the places of their records. */
  private static Map<Integer, String> find(MatchedPerson person, Set<String> wanted) {
    Map<Integer, String> found = new TreeMap<>();
    for (int place = 0; place < person.getRecords().size(); place++) {
      for (CharSequence id : person.getRecords().get(place).getIds()) {
        if (wanted.contains(id.toString())) {
          found.putIfAbsent(place, id.toString());
        }
      }
    }
    return found;
  }

  /** A search by breadth, back from the ends, that tries the likeliest pairs first. */
  private static ImmutableList<Step> chain(
      MatchedPerson person,
      Map<Integer, String> starts,
      Map<Integer, String> ends,
      CustomerNames names)
      throws IOException {
    ListMultimap<Integer, MatchedPair> pairsOf = ArrayListMultimap.create();
    for (MatchedPair pair :
        ImmutableList.sortedCopyOf(
            Comparator.comparingDouble(MatchedPair::getProbability)
                .reversed()
                .thenComparingInt(MatchedPair::getFirst)
                .thenComparingInt(MatchedPair::getSecond),
            person.getPairs())) {
      pairsOf.put(pair.getFirst(), pair);
      pairsOf.put(pair.getSecond(), pair);
    }
    Map<Integer, MatchedPair> onward = new LinkedHashMap<>();
    for (Deque<Integer> queue = new ArrayDeque<>(ends.keySet()); !queue.isEmpty(); ) {
      int place = queue.remove();
      for (MatchedPair pair : pairsOf.get(place)) {
        int other = otherEnd(pair, place);
        // An end can also be a start, if two ids have the same values. Its own pair then says why.
        if (ends.containsKey(other) == (other == place)
            && onward.putIfAbsent(other, pair) == null) {
          queue.add(other);
        }
      }
    }
    ImmutableList.Builder<Step> steps = ImmutableList.builder();
    int place = Iterables.tryFind(onward.keySet(), starts::containsKey).or(-1);
    for (String id = starts.getOrDefault(place, ""); place >= 0; ) {
      MatchedPair pair = requireNonNull(onward.get(place));
      int next = otherEnd(pair, place);
      String nextId =
          ends.getOrDefault(next, person.getRecords().get(next).getIds().get(0).toString());
      steps.add(
          new Step(
              names.recordLabel(id),
              names.recordLabel(nextId),
              pair.getProbability(),
              fields(person, pair, place, next)));
      place = ends.containsKey(next) ? -1 : next;
      id = nextId;
    }
    return steps.build();
  }

  private static int otherEnd(MatchedPair pair, int place) {
    return pair.getFirst() + pair.getSecond() - place;
  }

  private static ImmutableList<Field> fields(
      MatchedPerson person, MatchedPair pair, int first, int second) {
    return IntStream.range(0, pair.getAgreements().size())
        .mapToObj(field ->
            new Field(
                person.getRecords().get(first).getLabels().get(field).toString(),
                person.getRecords().get(second).getLabels().get(field).toString(),
                pair.getAgreements().get(field).toString(),
                pair.getWeights().get(field)))
        .collect(toImmutableList());
  }
}
