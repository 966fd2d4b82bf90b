package kith.tools.edgelist;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.config.Suggestions;
import kith.core.storage.Locations;
import kith.link.config.Config;
import kith.link.config.MeasureSettings;
import kith.link.config.Selection;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.link.type.PairsLink;
import kith.table.Tables;
import kith.table.value.Column;
import kith.table.value.Numbers;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Makes the config for a plain list of edges. */
public final class EdgeList {
  static final String NAME = "edges";

  private static final String NO_WEIGHT = "none";

  /** The seconds from 1970 to 1973. A column that is never below this holds times, not counts. */
  private static final double LEAST_TIME = 1e8;

  /** What the user has said of the file. Columns go by name, or by position from 1. */
  public record Choices(
      @Nullable Boolean header,
      @Nullable String source,
      @Nullable String target,
      @Nullable String weight) {}

  private final Configuration conf;
  private final EdgeFile file;
  private final String shown;

  private EdgeList(Configuration conf, EdgeFile file) {
    this.conf = conf;
    this.file = file;
    this.shown = Locations.show(new Path(file.table().path()));
  }

  public static Config config(Configuration conf, Path path, Choices choices, Selection selection)
      throws IOException {
    InputException.require(
        !selection.hasPeriod()
            && Set.of(NAME)
                .containsAll(Sets.union(selection.links(), selection.probabilities().keySet())),
        "--edges makes one link, named 'edges', and has no dates");
    EdgeList list = new EdgeList(conf, EdgeFile.open(conf, path, choices));
    List<String> ends = list.ends(choices);
    String weight = list.weight(choices.weight(), ends);
    PairColumns pairs =
        new PairColumns(
            list.file.table(),
            RowFilter.none(list.file.table()),
            ends.get(0),
            ends.get(1),
            weight,
            list.scan(ends.get(0), weight));
    return new Config(
        null,
        ImmutableList.of(
            new PairsLink(NAME, selection.probabilities().getOrDefault(NAME, 1.0), pairs)),
        ImmutableList.of(),
        MeasureSettings.NONE,
        false,
        null,
        selection,
        ImmutableSortedMap.of(
            "customers", "",
            "tables.edges.path", path.getName(),
            "links.edges.type", "pairs",
            "links.edges.source", pairs.source(),
            "links.edges.target", pairs.target(),
            "links.edges.weight", Strings.nullToEmpty(weight)));
  }

  private List<String> ends(Choices choices) {
    if (choices.source() != null || choices.target() != null) {
      InputException.require(
          choices.source() != null && choices.target() != null,
          "give both --source and --target, or neither");
      return List.of(
          column("--source", requireNonNull(choices.source())),
          column("--target", requireNonNull(choices.target())));
    }
    List<String> named =
        file.hasHeader() ? EdgeColumns.ends(file.names()) : file.names().subList(0, 2);
    if (!named.isEmpty()) {
      return named;
    }
    List<String> rest = new ArrayList<>(file.names());
    rest.removeIf(name ->
        name.isEmpty() || (choices.weight() != null && name.equalsIgnoreCase(choices.weight())));
    if (rest.size() > 2) {
      EdgeColumns.weight(rest).ifPresent(rest::remove);
    }
    InputException.require(
        rest.size() == 2,
        shown
            + ": the columns' names do not show which two are an edge's ends; give --source and --target");
    return List.copyOf(rest);
  }

  private String column(String option, String wanted) {
    Integer position = Ints.tryParse(wanted);
    return file.names().stream()
        .filter(wanted::equalsIgnoreCase)
        .findFirst()
        .or(() ->
            Optional.ofNullable(position)
                .filter(at -> at >= 1 && at <= file.names().size())
                .map(at -> file.names().get(at - 1)))
        .orElseThrow(() ->
            new InputException(
                option
                    + ": "
                    + shown
                    + " has no column '"
                    + wanted
                    + "'"
                    + Suggestions.among(wanted, Lists.transform(file.names(), Masking::scrub))));
  }

  private @Nullable String weight(@Nullable String chosen, List<String> ends) {
    if (chosen != null) {
      return chosen.equalsIgnoreCase(NO_WEIGHT) ? null : column("--weight", chosen);
    }
    List<String> others = file.names().stream().filter(name -> !ends.contains(name)).toList();
    Optional<String> named = EdgeColumns.weight(others);
    if (named.isPresent()) {
      return named.get();
    }
    for (String name : others) {
      List<String> values = file.values(name);
      boolean third = !file.hasHeader() && name.equals(others.get(0));
      if ((third && values.isEmpty())
          || (!EdgeColumns.isDescriptive(name)
              && values.stream().anyMatch(cell -> Numbers.areAll(List.of(cell))))) {
        InputException.require(
            third
                && (values.isEmpty()
                    || !values.stream()
                        .allMatch(cell -> Numbers.parse(Bytes.of(cell)) >= LEAST_TIME)),
            shown
                + ": '"
                + Masking.scrub(name)
                + "' may or may not be the edges' weight; say so with --weight "
                + (file.hasHeader() ? Masking.scrub(name) : file.names().indexOf(name) + 1)
                + " or --weight "
                + NO_WEIGHT);
        return name;
      }
    }
    return null;
  }

  /**
   * Returns what the weights are to be divided by: the largest, if they are counts. Only counts and
   * a declared number of rows need the whole file read; the link job checks all other weights.
   */
  private long scan(String source, @Nullable String weight) throws IOException {
    List<Double> first =
        weight == null
            ? List.of(0.5)
            : file.values(weight).stream().map(cell -> Numbers.parse(Bytes.of(cell))).toList();
    if (file.declaredEntries() < 0
        && first.stream().allMatch(value -> value >= 0 && value <= 1)
        && !first.stream().allMatch(DoubleMath::isMathematicalInteger)) {
      return 1;
    }
    String column = weight == null ? source : weight;
    Scan scan = new Scan();
    new Tables(conf, ImmutableSetMultimap.of(file.table(), column))
        .readHere(file.table(), row -> scan.add(weight == null ? null : row.column(column)));
    InputException.require(
        file.declaredEntries() < 0 || scan.rows == file.declaredEntries(),
        shown
            + " says that it has "
            + file.declaredEntries()
            + " entries, and has "
            + scan.rows
            + "; is it cut short?");
    InputException.require(
        scan.largest <= 1 || !scan.fractions,
        shown
            + ": '"
            + column
            + "' has fractions and a weight above 1, so it holds neither probabilities nor counts; scale it to 0..1, or give --weight "
            + NO_WEIGHT);
    return (long) scan.largest;
  }

  private static final class Scan {
    long rows;
    double largest = 1;
    boolean fractions;

    void add(@Nullable Column weights) {
      rows++;
      if (weights != null && !weights.lacksNumber()) {
        double weight = weights.amount();
        if (weight < 0) {
          throw weights.fault(
              "and a weight cannot be negative; leave such rows out, or give --weight "
                  + NO_WEIGHT);
        }
        largest = Math.max(largest, weight);
        fractions |=
            weight != Math.rint(weight) || weights.text().at(weights.text().length() - 1) == '%';
      }
    }
  }
}
