package kith.tools.draft;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.table.Sample;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.value.Numbers;

/** A table's first rows, with each column judged. */
final class SampledTable {
  /** A column is one of a row each, such as an id, with this part of its values distinct. */
  private static final double UNIQUE = 0.95;

  private static final int FEW_REPEATS = 10;

  final Table table;
  final ColumnName name;
  final ImmutableList<Field> fields;
  private final List<List<String>> rows;

  /** A column, with those of its first cells that are not missing. */
  final class Field {
    final ColumnName name;
    final List<String> values;
    final ColumnKind kind;
    final ImmutableSet<String> distinct;
    private final int index;

    private Field(String header, int index, List<String> values) {
      this.name = new ColumnName(header);
      this.index = index;
      this.values = values;
      this.kind = ColumnKind.of(name, values);
      this.distinct = ImmutableSet.copyOf(values);
    }

    SampledTable owner() {
      return SampledTable.this;
    }

    boolean isUnique() {
      return !values.isEmpty() && distinct.size() >= UNIQUE * rows.size();
    }

    boolean hasGaps() {
      return values.size() < rows.size();
    }

    /**
     * Whether each value goes with one of the other's and no more, as a code does with its name.
     */
    boolean mirrors(Field other) {
      return determines(other) && other.determines(this) && 2 * distinct.size() < values.size();
    }

    /** Whether rows that repeat one of its values nearly always repeat the other's too. */
    boolean determines(Field other) {
      Map<String, String> firsts = new HashMap<>();
      int repeats = 0;
      int agreeing = 0;
      for (List<String> row : rows) {
        String own = row.get(index);
        String first =
            own.isEmpty() || row.get(other.index).isEmpty()
                ? null
                : firsts.putIfAbsent(own, row.get(other.index));
        repeats += first == null ? 0 : 1;
        agreeing += row.get(other.index).equals(first) ? 1 : 0;
      }
      return repeats >= FEW_REPEATS && agreeing >= UNIQUE * repeats;
    }
  }

  /** A first line that looks like the rows below it is one of them, and must not be copied. */
  SampledTable(Sample sample) {
    List<String> headers = sample.names();
    boolean headerless =
        !sample.lines().isEmpty()
            && IntStream.range(0, headers.size()).anyMatch(i -> looksLikeData(sample, i));
    ImmutableList<String> names =
        IntStream.range(0, headers.size())
            .mapToObj(i -> headerless ? "column_" + (i + 1) : headers.get(i))
            .collect(toImmutableList());
    Table found = sample.table();
    table =
        headerless
            ? found.with(found.text().headerless(null, names, TextFormat.Flavour.PLAIN))
            : found;
    name = new ColumnName(table.name());
    rows = sample.rows();
    Multiset<String> folded =
        HashMultiset.create(Lists.transform(names, header -> new ColumnName(header).words()));
    fields =
        IntStream.range(0, names.size())
            .filter(i -> !names.get(i).isEmpty() && !Masking.isSensitive(names.get(i)))
            .mapToObj(i -> new Field(names.get(i), i, sample.values(i)))
            .filter(field -> folded.count(field.name.words()) == 1)
            .collect(toImmutableList());
  }

  private static boolean looksLikeData(Sample sample, int column) {
    String header = sample.names().get(column);
    List<String> values = sample.values(column);
    return Masking.isSensitive(header)
        ? values.isEmpty()
            || values.stream().anyMatch(Masking::isSensitive)
            || Numbers.areAll(List.of(header))
        : column == 0 && Numbers.areAll(List.of(header)) && Numbers.areAll(values);
  }

  /** Whether the sample is all of the table's first file. */
  boolean isWhole() {
    return rows.size() < Sample.ROWS;
  }

  Optional<Field> first(java.util.function.Predicate<Field> test) {
    return fields.stream().filter(test).findFirst();
  }

  Optional<Field> first(ColumnKind kind) {
    return first(field -> field.kind == kind);
  }

  Optional<Field> named(ColumnName other) {
    return first(field -> field.name.isLike(other));
  }
}
