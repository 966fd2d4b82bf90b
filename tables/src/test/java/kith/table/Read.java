package kith.table;

import com.google.common.collect.ImmutableSetMultimap;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.testing.LocalJobs;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import org.apache.hadoop.conf.Configuration;

/** Reads a table as the jobs do, in this thread. */
final class Read {
  static final Configuration CONF = new Configuration();

  static {
    Embedded.useQuickLocalFiles(CONF);
  }

  private Read() {}

  static Table table(java.nio.file.Path path, String encoding, int allowance) {
    return new Table(
        "t",
        LocalJobs.path(path).toString(),
        TextFormat.encoded(encoding),
        null,
        ZoneOffset.UTC,
        Table.MISSING_WORDS,
        allowance);
  }

  static Tables open(Table table, String... columns) throws IOException {
    return new Tables(
        CONF, ImmutableSetMultimap.<Table, String>builder().putAll(table, columns).build());
  }

  static List<List<String>> rows(Tables tables, Table table, String... columns) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    tables.readHere(
        table,
        row ->
            rows.add(Arrays.stream(columns).map(column -> row.column(column).toString()).toList()));
    return rows;
  }

  static List<List<String>> rows(java.nio.file.Path path, String... columns) throws IOException {
    Table table = table(path, "UTF-8", 0);
    return rows(open(table, columns), table, columns);
  }
}
