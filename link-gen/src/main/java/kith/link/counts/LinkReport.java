package kith.link.counts;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import kith.core.Masking;
import kith.core.measure.Measure;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.core.storage.StageFiles;
import org.jspecify.annotations.Nullable;

/**
 * What the link stage found. Stored with the network.
 *
 * @param edges all pairs of weight above 0, whether stored or implied by big keys
 * @param partSizes the customers in each part of the network's files
 * @param records the rows of the customer table
 * @param flagged the known cases; null if the config names no flag
 * @param missingWords the cells that were read as missing, by their word
 * @param busiestPersons the person codes with the most records, if any has several
 * @param cases the rows that mark a known case
 * @param matches by the name of the link, or {@code customers.match}
 */
public record LinkReport(
    long customers,
    long edges,
    long ordinaryEdges,
    long groups,
    List<Integer> partSizes,
    Rows records,
    Map<String, Rows> tables,
    Map<String, OfLink> links,
    Map<String, OfAttribute> attributes,
    @Nullable Long flagged,
    Map<String, Long> missingWords,
    List<Person> busiestPersons,
    Map<String, MatchReport> matches,
    List<OfMeasure> measures,
    Rows cases) {
  /** A report of format 1 lacks the last five. */
  public LinkReport {
    measures = Objects.requireNonNullElse(measures, List.of());
    cases = Objects.requireNonNullElse(cases, new Rows(0, Map.of()));
    matches = Objects.requireNonNullElse(matches, Map.of());
    missingWords = Objects.requireNonNullElse(missingWords, Map.of());
    busiestPersons = Objects.requireNonNullElse(busiestPersons, List.of());
  }

  /** A person code as people may see it. */
  public record Person(String label, int records) implements Serializable {}

  /** How many rows there were, and how many were left out, by reason. */
  public record Rows(long rows, Map<String, Long> leftOut) {}

  public record OfAttribute(boolean multiple, Rows rows) {}

  public record OfMeasure(Measure measure, Rows rows) {}

  /**
   * {@code unmetIgnores} counts the entries of its ignore list that no row has, and {@code
   * firstUnmet} shows one.
   */
  public record OfLink(
      double probability, Rows rows, Keys keys, int unmetIgnores, @Nullable String firstUnmet) {}

  /**
   * What a link's keys look like.
   *
   * @param pairs the pairs of customers that the keys join, counted once per key
   * @param discounted shared keys worth less than the link's probability
   * @param dropped shared keys worth nothing
   * @param bySize keys with 1 holder, 2, 3 to 4, 5 to 8, and so on
   */
  public record Keys(
      long distinct,
      long shared,
      long pairs,
      long discounted,
      long dropped,
      List<Long> bySize,
      List<Key> largest) {}

  public record Key(String label, int holders, double probability) implements Serializable {
    public Key {
      label = Masking.storedLabel(label);
    }
  }

  public Network network(StageFiles files) {
    ImmutableList<Network.Trait> traits =
        attributes.entrySet().stream()
            .map(entry -> new Network.Trait(entry.getKey(), entry.getValue().multiple()))
            .collect(toImmutableList());
    return new Network(
        files,
        ImmutableList.copyOf(links.keySet()),
        traits,
        measures.stream().map(OfMeasure::measure).collect(toImmutableList()),
        flagged == null ? -1 : flagged,
        new Parts(partSizes),
        false,
        ImmutableSortedSet.of());
  }

  /** The rows left out anywhere, by reason. */
  public SortedMap<String, Long> leftOutByReason() {
    SortedMap<String, Long> all = new TreeMap<>();
    Stream.of(
            Stream.of(records, cases),
            measures.stream().map(OfMeasure::rows),
            tables.values().stream(),
            links.values().stream().map(OfLink::rows),
            attributes.values().stream().map(OfAttribute::rows))
        .flatMap(rows -> rows)
        .forEach(
            rows -> rows.leftOut().forEach((reason, count) -> all.merge(reason, count, Long::sum)));
    return all;
  }
}
