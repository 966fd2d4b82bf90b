package kith.report.verdict;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.collect.ImmutableList;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kith.core.InputException;

/**
 * An investigator's decision on a customer, or on the tie between two.
 *
 * @param parties one or two
 */
public record Verdict(
    String id, Instant time, Kind kind, ImmutableList<Party> parties, String note, String by) {
  static final ImmutableList<String> HEADER =
      ImmutableList.of(
          "id", "time", "verdict", "customer", "other", "note", "by", "record", "other_record");

  static final Comparator<Verdict> OLDEST_FIRST =
      Comparator.comparing(Verdict::time).thenComparing(Verdict::id);

  private static final Party NOBODY = new Party("", "");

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

  /**
   * A customer's id, and one of their records, by which they are found if a later run knows them by
   * another id.
   */
  public record Party(String id, String record) {}

  public Stream<String> names() {
    return parties.stream().flatMap(party -> Stream.of(party.id, party.record));
  }

  static Verdict of(List<String> cells) {
    Party first = new Party(cells.get(3), cells.get(7));
    return new Verdict(
        cells.get(0),
        Instant.parse(cells.get(1)),
        Kind.of(cells.get(2)),
        cells.get(4).isEmpty()
            ? ImmutableList.of(first)
            : ImmutableList.of(first, new Party(cells.get(4), cells.get(8))),
        cells.get(5),
        cells.get(6));
  }

  List<String> cells() {
    Party other = parties.size() > 1 ? parties.get(1) : NOBODY;
    return List.of(
        id,
        time.toString(),
        kind.label(),
        parties.get(0).id,
        other.id,
        note,
        by,
        parties.get(0).record,
        other.record);
  }
}
