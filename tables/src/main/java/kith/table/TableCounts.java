package kith.table;

import java.util.SortedMap;
import java.util.TreeMap;
import kith.mapreduce.task.Counts;
import kith.table.config.Table;
import kith.table.file.Row;

/** What reading each table met: its rows, the lines that were none, and its missing words. */
public final class TableCounts {
  private static final String PREFIX = "table/";
  private static final String ROWS = "rows";
  private static final String SKIPPED = "skipped";
  private static final String MISSING = "missing";

  /** No name of a table or column holds it. */
  private static final String SEPARATOR = "\0";

  private final Counts counts = new Counts();

  /** Adds one piece's counts to its task's. */
  static void report(Counts tally, Table table, RowReader reader, Row row) {
    tally.add(PREFIX + name(table, ROWS), reader.rows());
    reader
        .skipped()
        .forEachEntry((reason, count) -> tally.add(PREFIX + name(table, SKIPPED) + reason, count));
    for (int slot = 0; slot < row.width(); slot++) {
      String column = PREFIX + name(table, MISSING) + row.column(slot).name() + SEPARATOR;
      row.column(slot)
          .missingCounts()
          .forEachEntry((word, count) -> tally.add(column + word, count));
    }
  }

  private static String name(Table table, String kind) {
    return table.name() + SEPARATOR + kind + SEPARATOR;
  }

  /** Takes a job's counts. They replace earlier ones, because two jobs may read the same table. */
  public void update(Counts job) {
    job.under(PREFIX).forEach((name, count) -> counts.add(name, count - counts.get(name)));
  }

  public long rows(Table table) {
    return counts.get(name(table, ROWS));
  }

  /** The lines that are no data, by reason. */
  public SortedMap<String, Long> skipped(Table table) {
    return counts.under(name(table, SKIPPED));
  }

  /** The cells of the used columns that were read as missing, by their word. */
  public SortedMap<String, Long> missingWords(Table table) {
    SortedMap<String, Long> words = new TreeMap<>();
    counts
        .under(name(table, MISSING))
        .forEach((name, count) ->
            words.merge(name.substring(name.indexOf(SEPARATOR) + 1), count, Long::sum));
    return words;
  }
}
