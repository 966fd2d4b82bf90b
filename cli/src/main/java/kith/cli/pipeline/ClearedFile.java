package kith.cli.pipeline;

import com.google.common.collect.ImmutableSetMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.InputException;
import kith.core.storage.CsvOutput;
import kith.core.storage.Locations;
import kith.link.config.Config;
import kith.profile.leads.Cleared;
import kith.table.Sample;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.value.Column;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Reads the ties and customers that were found innocent: the columns {@code customer} and {@code
 * other}.
 */
public final class ClearedFile {
  /** The driver holds the rows, and people write them. */
  private static final int MAX_ROWS = 1_000_000;

  private ClearedFile() {}

  /** None if the config names no such file. */
  public static List<Cleared.Row> read(Configuration conf, Config config) throws IOException {
    List<Cleared.Row> rows = new ArrayList<>();
    if (config.cleared() == null) {
      return rows;
    }
    Table table = Table.at("cleared", config.cleared());
    boolean hasOther = Sample.of(conf, table, false).names().size() != 1;
    ImmutableSetMultimap<Table, String> columns =
        hasOther
            ? ImmutableSetMultimap.of(table, "customer", table, "other")
            : ImmutableSetMultimap.of(table, "customer");
    new Tables(conf, columns)
        .readHere(
            table,
            row -> {
              InputException.require(
                  rows.size() < MAX_ROWS,
                  Locations.show(new Path(table.path())) + " is over the limit of a million rows");
              rows.add(
                  new Cleared.Row(
                      rows.size() + 1,
                      nameIn(row.column("customer")),
                      hasOther ? nameIn(row.column("other")) : ""));
            });
    return rows;
  }

  /**
   * It may have been copied from one of Kith's files, with the apostrophe that guards a formula.
   */
  private static String nameIn(Column cell) {
    return cell.isMissing() ? "" : CsvOutput.unguarded(cell.identifier()).toString();
  }
}
