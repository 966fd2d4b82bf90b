package kith.link.table;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.ImmutableIntArray;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.config.Suggestions;
import kith.core.config.Table;

/** Matches the columns that the config names with those that a file has. */
final class Headers {
  private Headers() {}

  /** For each wanted column, its position in the file. Letter case matters only to break a tie. */
  static ImmutableIntArray positions(
      String file, Table table, List<String> wanted, List<String> names) {
    ImmutableIntArray.Builder positions = ImmutableIntArray.builder();
    for (String column : wanted) {
      Predicate<String> same = names.contains(column) ? column::equals : column::equalsIgnoreCase;
      int[] found = IntStream.range(0, names.size()).filter(i -> same.test(names.get(i))).toArray();
      if (found.length == 0) {
        throw missingColumn(file, table, wanted, names);
      }
      if (found.length > 1) {
        throw new InputException(
            file + " has " + found.length + " columns named '" + column + "'; rename all but one");
      }
      positions.add(found[0]);
    }
    return positions.build();
  }

  static InputException missingColumn(
      String file, Table table, Collection<String> wanted, List<String> names) {
    List<String> missing =
        wanted.stream()
            .filter(column -> names.stream().noneMatch(column::equalsIgnoreCase))
            .toList();
    // Without a header, the supposed names are a row of personal data.
    List<String> shown =
        names.stream()
            .limit(30)
            .map(missing.size() == wanted.size() ? Headers::safeName : Masking::scrub)
            .toList();
    return new InputException(
        file
            + " has no column '"
            + missing.get(0)
            + "'"
            + Suggestions.among(missing.get(0), shown)
            + (missing.size() == wanted.size() && table.columns().isEmpty()
                ? ". If it has no header, list them in tables." + table.name() + ".columns"
                : ""));
  }

  private static String safeName(String name) {
    return CharMatcher.inRange('0', '9').countIn(name) > 4
        ? Masking.mask(name)
        : Masking.scrub(name);
  }
}
