package kith.cli.command;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.collect.Bytes;
import kith.core.storage.Locations;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.evaluation.ById;
import kith.table.RowMapper;
import kith.table.Sample;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.file.Row;
import kith.table.value.Column;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads known communities: the columns named customer and community, or else the first two. */
final class TruthFile {
  private TruthFile() {}

  static List<Source> sources(Configuration conf, Path file) throws IOException {
    Table table = Sample.tableAt(conf, "truth", file);
    Sample sample = Sample.of(conf, table, true);
    List<String> names = sample.names();
    InputException.require(
        names.size() >= 2, Locations.show(file) + " needs two columns: customer and community");
    // A first line such as "0,0" is no header, and could not name two columns.
    boolean headerless = names.get(0).equalsIgnoreCase(names.get(1));
    if (headerless) {
      names = IntStream.range(0, names.size()).mapToObj(i -> "column " + (i + 1)).toList();
    }
    Table sniffed =
        table.with(
            table
                .text()
                .headerless(
                    sample.delimiter(), headerless ? names : List.of(), TextFormat.Flavour.PLAIN));
    Rows rows =
        new Rows(
            named(names, "customer").orElse(names.get(0)),
            named(names, "community").orElse(names.get(1)));
    List<Source> sources =
        new Tables(conf, ImmutableSetMultimap.of(sniffed, rows.customer, sniffed, rows.community))
            .sources(ImmutableListMultimap.of(sniffed, rows));
    if (!headerless) {
      sources.add(new FirstLine(rows.customer, rows.community));
    }
    return sources;
  }

  private static Optional<String> named(List<String> names, String wanted) {
    return names.stream().filter(wanted::equalsIgnoreCase).findFirst();
  }

  private record Rows(String customer, String community) implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) {
      Column who = row.column(customer);
      Column where = row.column(community);
      Bytes none = new Bytes();
      return position ->
          ById.TruthLine.send(out, who.text(), where.isMissing() ? none : where.text(), false);
    }
  }

  /** In a file without a header, the line that was taken for one is a row too. */
  private record FirstLine(String customer, String community) implements Source {
    @Override
    public long bytes() {
      return 0;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      ById.TruthLine.send(out, Bytes.of(customer), Bytes.of(community), true);
    }
  }
}
