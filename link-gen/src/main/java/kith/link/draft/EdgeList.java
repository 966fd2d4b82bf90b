package kith.link.draft;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.config.Config;
import kith.core.config.Link;
import kith.core.config.Selection;
import kith.core.config.Table;
import kith.core.storage.Locations;
import kith.link.table.Sample;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes the config for a plain list of edges: CSV with a header, or SNAP's comments and columns.
 */
public final class EdgeList {
  private static final Pattern END =
      Pattern.compile(
          "(?i)source|target|from|to|src|dst|dest|start|end|(?:from|to)?_?(?:node|vertex|user|id)_?(?:id)?_?[12ab]?");
  private static final Pattern WEIGHT = Pattern.compile("(?i)weight|probability|prob|p|w");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");

  private EdgeList() {}

  /** {@code header} is null to tell from the file whether it has one. */
  public static Config config(
      Configuration conf, Path file, @Nullable Boolean header, Selection selection)
      throws IOException {
    Table table = Sample.tableAt(conf, "edges", file);
    Sample sample = Sample.of(conf, table, true);
    List<String> names = sample.names();
    if (names.size() == 1) {
      throw new InputException(
          Locations.show(file)
              + " has one column; an edge list needs two, and may have a weight as its third");
    }
    if (names.isEmpty() || !(header != null ? header : hasHeader(sample))) {
      boolean weighted =
          names.size() > 2
              && isProbability(names.get(2))
              && sample.values(2).stream().allMatch(EdgeList::isProbability);
      names =
          IntStream.range(0, Math.max(2, names.size()))
              .mapToObj(
                  i ->
                      i == 0
                          ? "source"
                          : i == 1 ? "target" : i == 2 && weighted ? "weight" : "column " + (i + 1))
              .toList();
      table =
          new Table(
              table.name(),
              table.path(),
              sample.delimiter(),
              table.encoding(),
              ImmutableList.copyOf(names),
              null,
              0);
    }
    if (selection.hasPeriod()
        || !Set.of("edges")
            .containsAll(Sets.union(selection.links(), selection.probabilities().keySet()))) {
      throw new InputException("--edges makes one link, named 'edges', and has no dates");
    }
    return new Config(
        null,
        ImmutableList.of(pairs(table, names, selection.probabilities().getOrDefault("edges", 1.0))),
        ImmutableList.of(),
        selection);
  }

  static Link.Pairs pairs(Table table, List<String> names, double probability) {
    List<String> named =
        names.stream()
            .filter(name -> name.equalsIgnoreCase("source") || name.equalsIgnoreCase("target"))
            .toList();
    List<String> ends =
        named.size() == 2 ? named : names.stream().filter(name -> !name.isEmpty()).toList();
    String weight =
        names.stream()
            .filter(WEIGHT.asMatchPredicate())
            .filter(name -> ends.indexOf(name) > 1 || !ends.contains(name))
            .findFirst()
            .orElse(null);
    return new Link.Pairs(table.name(), probability, table, ends.get(0), ends.get(1), weight);
  }

  static boolean namesEnds(List<String> names) {
    return names.stream().filter(END.asMatchPredicate()).count() >= 2;
  }

  private static boolean hasHeader(Sample sample) {
    List<String> first = sample.names().subList(0, 2);
    if (sample.delimiter() == null
        || namesEnds(sample.names())
        || (sample.names().size() > 2 && WEIGHT.matcher(sample.names().get(2)).matches())) {
      return true;
    }
    List<String> ids = ImmutableList.copyOf(Iterables.concat(sample.values(0), sample.values(1)));
    if (first.stream()
        .anyMatch(cell -> WHOLE_NUMBER.matcher(cell).matches() || ids.contains(cell))) {
      return false;
    }
    if (!ids.isEmpty() && ids.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
      return true;
    }
    throw new InputException(
        Locations.show(new Path(sample.table().path()))
            + ": its first line may be a header or an edge; say which with --header true or --header false");
  }

  private static boolean isProbability(String cell) {
    Double number = Doubles.tryParse(cell.replace(',', '.'));
    return number != null && number >= 0 && number <= 1;
  }
}
