package kith.table.file;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;

/**
 * Where one file has each column of a {@link Row}.
 *
 * @param positions by slot of the row, the position in the file or {@link #ABSENT}
 * @param constants by slot, what an absent column holds: its partition's value, or nothing
 */
public record ColumnMap(ImmutableIntArray positions, ImmutableList<String> constants)
    implements Serializable {
  public static final int ABSENT = -1;

  /** Letter case matters only to break a tie. */
  public static ColumnMap of(Path file, List<String> wanted, List<String> names) {
    Map<String, String> partitions = TableFolders.partitionValues(file);
    return new ColumnMap(
        ImmutableIntArray.copyOf(wanted.stream().mapToInt(column -> position(file, column, names))),
        wanted.stream()
            .map(column -> partitions.getOrDefault(column, ""))
            .collect(toImmutableList()));
  }

  private static int position(Path file, String column, List<String> names) {
    Predicate<String> same = names.contains(column) ? column::equals : column::equalsIgnoreCase;
    int[] found = IntStream.range(0, names.size()).filter(i -> same.test(names.get(i))).toArray();
    InputException.require(
        found.length <= 1,
        Locations.show(file)
            + " has "
            + found.length
            + " columns named '"
            + column
            + "'; rename all but one");
    return found.length == 0 ? ABSENT : found[0];
  }

  /** Fills in the absent columns, and returns the slots of the others. */
  public int[] prepare(Row row) {
    for (int slot = 0; slot < positions.length(); slot++) {
      row.column(slot).set(constants.get(slot));
    }
    return IntStream.range(0, positions.length())
        .filter(slot -> positions.get(slot) != ABSENT)
        .toArray();
  }
}
