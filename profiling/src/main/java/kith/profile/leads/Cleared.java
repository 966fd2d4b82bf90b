package kith.profile.leads;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The customers and ties that an investigator has found innocent.
 *
 * @param ties each in both directions
 * @param lines for each {@link #pair} of a tie, its first row in the file
 * @param unmatched the rows that name somebody who is no customer
 */
public record Cleared(
    ImmutableSet<Integer> customers,
    ImmutableSetMultimap<Integer, Integer> ties,
    ImmutableMap<Long, Long> lines,
    ImmutableList<Long> unmatched)
    implements Serializable {

  /** A row of the file: a customer or a record's id, and another or an empty text. */
  public record Row(long line, String customer, String other) implements Serializable {}

  /**
   * With investigators' verdicts, which are later than the file. A cleared set is one customer, or
   * the two ends of a tie.
   */
  public Cleared with(Collection<Set<Integer>> cleared, Set<Integer> confirmed) {
    Set<Integer> all = new TreeSet<>(customers);
    ImmutableSetMultimap.Builder<Integer, Integer> allTies =
        ImmutableSetMultimap.<Integer, Integer>builder().putAll(ties);
    for (Set<Integer> ends : cleared) {
      if (ends.size() == 1) {
        all.addAll(ends);
      } else {
        allTies
            .put(Collections.min(ends), Collections.max(ends))
            .put(Collections.max(ends), Collections.min(ends));
      }
    }
    return new Cleared(
        Sets.difference(all, confirmed).immutableCopy(), allTies.build(), lines, unmatched);
  }

  public static long pair(int a, int b) {
    return (long) Math.min(a, b) << Integer.SIZE | Math.max(a, b);
  }

  /** {@code numbers} has the customer of each name that is somebody's. */
  public static Cleared of(List<Row> rows, Map<String, Integer> numbers) {
    ImmutableSet.Builder<Integer> customers = ImmutableSet.builder();
    ImmutableSetMultimap.Builder<Integer, Integer> ties = ImmutableSetMultimap.builder();
    Map<Long, Long> lines = new LinkedHashMap<>();
    ImmutableList.Builder<Long> unmatched = ImmutableList.builder();
    for (Row row : rows) {
      Integer customer = numbers.get(row.customer);
      Integer other = numbers.get(row.other);
      if (customer != null && row.other.isEmpty()) {
        customers.add(customer);
      } else if (customer != null && other != null) {
        ties.put(customer, other).put(other, customer);
        lines.putIfAbsent(pair(customer, other), row.line);
      } else {
        unmatched.add(row.line);
      }
    }
    return new Cleared(
        customers.build(), ties.build(), ImmutableMap.copyOf(lines), unmatched.build());
  }
}
