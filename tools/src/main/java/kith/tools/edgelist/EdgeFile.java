package kith.tools.edgelist;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.Sample;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.csv.NetworkxList;
import kith.table.value.Numbers;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an edge list: CSV, SNAP's, Matrix Market's or NetworkX's.
 *
 * @param names its columns; those of a file without a header are called "column 1" and so on
 * @param rows its first rows
 * @param declaredEntries how many rows a Matrix Market file says that it has; else -1
 */
record EdgeFile(
    Table table,
    List<String> names,
    boolean hasHeader,
    List<List<String>> rows,
    long declaredEntries) {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");
  private static final Pattern MARKED = Pattern.compile("[#%].*");
  private static final Pattern NETWORKX = Pattern.compile("[^{]+([ ,;\t|])\\{(?:'.*)?}");
  private static final Pattern SPARSE_MATRIX =
      Pattern.compile(
          "(?i)%+MatrixMarket\\s+matrix\\s+coordinate\\s+(real|double|integer|pattern)\\s.*");

  static EdgeFile open(Configuration conf, Path file, EdgeList.Choices choices) throws IOException {
    Table table = Sample.tableAt(conf, EdgeList.NAME, file);
    Sample sample = Sample.of(conf, table, true);
    List<String> lines = sample.lines();
    List<String> unmarked = lines.stream().filter(MARKED.asMatchPredicate().negate()).toList();
    // A mark starts a comment, unless the file shows that it may start a name, as in #100.
    if (!unmarked.isEmpty()
        && unmarked.stream().noneMatch(CharMatcher.anyOf("#%")::matchesAnyOf)
        && lines.stream().noneMatch(line -> line.matches("[#%]\\d\\S*(?:\\s+\\S+){0,2}"))) {
      table = table.with(table.text().withComments("#%"));
      sample = lines.equals(unmarked) ? sample : Sample.of(conf, table, true);
    }
    if (!lines.isEmpty() && lines.get(0).matches("(?i)%+MatrixMarket.*")) {
      return matrixMarket(table, lines.get(0), unmarked);
    }
    if (!unmarked.isEmpty() && unmarked.stream().allMatch(NETWORKX.asMatchPredicate())) {
      return networkx(table, unmarked, choices.weight());
    }
    if (sample.names().isEmpty()) {
      return headerless(table, null, 2, List.of(), TextFormat.Flavour.PLAIN, -1);
    }
    InputException.require(
        sample.names().size() > 1,
        Locations.show(file)
            + " has one column; an edge list needs two, and may have a weight as its third");
    if (choices.header() != null ? choices.header() : hasHeader(sample, choices)) {
      return new EdgeFile(table, sample.names(), true, sample.rows(), -1);
    }
    List<List<String>> rows =
        ImmutableList.<List<String>>builder().add(sample.names()).addAll(sample.rows()).build();
    List<String> remarked = namesInComment(lines, sample.names().size());
    return remarked.isEmpty()
        ? headerless(
            table, sample.delimiter(), sample.names().size(), rows, TextFormat.Flavour.PLAIN, -1)
        : new EdgeFile(
            table.with(
                table.text().headerless(sample.delimiter(), remarked, TextFormat.Flavour.PLAIN)),
            remarked,
            true,
            rows,
            -1);
  }

  /**
   * SNAP and NumPy write the header as the last comment above the rows. Else there are no names.
   */
  private static List<String> namesInComment(List<String> lines, int columns) {
    String last =
        lines.stream().takeWhile(MARKED.asMatchPredicate()).reduce("", (earlier, later) -> later);
    List<String> names =
        Splitter.on(CharMatcher.anyOf("#% \t,;|")).omitEmptyStrings().splitToList(last);
    return names.size() == columns && !EdgeColumns.ends(names).isEmpty() ? names : List.of();
  }

  private static EdgeFile headerless(
      Table table,
      @Nullable Character delimiter,
      int columns,
      List<List<String>> rows,
      TextFormat.Flavour flavour,
      long entries) {
    List<String> names =
        IntStream.rangeClosed(1, columns).mapToObj(position -> "column " + position).toList();
    return new EdgeFile(
        table.with(table.text().headerless(delimiter, names, flavour)),
        names,
        false,
        rows,
        entries);
  }

  private static EdgeFile matrixMarket(Table table, String banner, List<String> lines) {
    List<List<String>> rows =
        Lists.transform(
            lines, Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()::splitToList);
    Matcher kind = SPARSE_MATRIX.matcher(banner);
    List<String> size = rows.isEmpty() ? List.of() : rows.get(0);
    Long entries = size.size() == 3 ? Longs.tryParse(size.get(2)) : null;
    if (!kind.matches() || entries == null || !size.get(0).equals(size.get(1))) {
      throw new InputException(
          Locations.show(new Path(table.path()))
              + " is no square matrix of real entries in Matrix Market's coordinate form");
    }
    return headerless(
        table,
        null,
        kind.group(1).equalsIgnoreCase("pattern") ? 2 : 3,
        rows.subList(1, rows.size()),
        TextFormat.Flavour.MATRIX_MARKET,
        entries);
  }

  private static EdgeFile networkx(Table table, List<String> lines, @Nullable String chosen) {
    List<Map<String, String>> dictionaries = lines.stream().map(NetworkxList::entries).toList();
    Set<String> keys =
        dictionaries.stream()
            .flatMap(entries -> entries.keySet().stream())
            .collect(toImmutableSet());
    String entry =
        chosen != null && keys.contains(chosen)
            ? chosen
            : EdgeColumns.weight(keys)
                .or(() -> keys.stream().filter(key -> !EdgeColumns.isDescriptive(key)).findFirst())
                .orElse("weight");
    List<String> names = List.of("source", "target", entry);
    char delimiter = NETWORKX.matcher(lines.get(0)).replaceFirst("$1").charAt(0);
    return new EdgeFile(
        table.with(table.text().headerless(delimiter, names, TextFormat.Flavour.NETWORKX)),
        names,
        true,
        dictionaries.stream()
            .map(entries -> List.of("", "", entries.getOrDefault(entry, "1")))
            .toList(),
        -1);
  }

  private static boolean hasHeader(Sample sample, EdgeList.Choices choices) {
    List<String> names = sample.names();
    if (sample.delimiter() == null
        || Stream.of(choices.source(), choices.target(), choices.weight())
            .anyMatch(name ->
                name != null
                    && !WHOLE_NUMBER.matcher(name).matches()
                    && names.stream().anyMatch(name::equalsIgnoreCase))) {
      return true;
    }
    if (names.get(0).isEmpty() && sample.values(0).size() == sample.rows().size()) {
      return true; // The index of a data frame has no name.
    }
    Set<String> ids = ImmutableSet.copyOf(Iterables.concat(sample.values(0), sample.values(1)));
    if (names.subList(0, 2).stream()
        .anyMatch(cell -> Numbers.areAll(List.of(cell)) || ids.contains(cell))) {
      return false;
    }
    // A column of numbers has a number in the first line too, unless that is a header.
    for (int column = 0; column < names.size(); column++) {
      if (Numbers.areAll(sample.values(column)) && !names.get(column).isEmpty()) {
        return !Numbers.areAll(List.of(names.get(column)))
            && Table.MISSING_WORDS.stream().noneMatch(names.get(column)::equalsIgnoreCase);
      }
    }
    // Single letters are as likely to be names of nodes.
    if (EdgeColumns.ends(names).stream().anyMatch(name -> name.length() > 1)) {
      return true;
    }
    throw new InputException(
        Locations.show(new Path(sample.table().path()))
            + ": its first line may be a header or an edge; say which with --header true or --header false");
  }

  /** The first cells of a column that are not missing. */
  List<String> values(String name) {
    int column = names.indexOf(name);
    return rows.stream()
        .filter(row -> column < row.size())
        .map(row -> row.get(column))
        .filter(cell ->
            !cell.isEmpty() && Table.MISSING_WORDS.stream().noneMatch(cell::equalsIgnoreCase))
        .toList();
  }
}
