package kith.link.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.ImmutableIntArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import kith.core.config.Table;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table that no config describes.
 *
 * @param names its columns: the cells of its first full line, which the caller may find to be data
 * @param delimiter null for Avro and Parquet
 */
public record Sample(
    Table table,
    ImmutableList<String> names,
    @Nullable Character delimiter,
    List<List<String>> rows) {
  private static final int ROWS = 1000;

  public static Table tableAt(Configuration conf, String name, Path path) throws IOException {
    return new Table(
        name,
        path.getFileSystem(conf).makeQualified(path).toString(),
        null,
        UTF_8.name(),
        ImmutableList.of(),
        null,
        0);
  }

  /** With {@code spaces}, a file without any other delimiter is cut at spaces. */
  public static Sample of(Configuration conf, Table table, boolean spaces) throws IOException {
    Optional<FileStatus> first =
        TableFiles.list(conf, table).stream().filter(file -> file.getLen() > 0).findFirst();
    Sample empty = new Sample(table, ImmutableList.of(), null, List.of());
    if (first.isEmpty()) {
      return empty;
    }
    FileFormat format = FileFormat.of(conf, first.get().getPath());
    if (format != FileFormat.TEXT) {
      ImmutableList<String> names = format.names(conf, first.get().getPath());
      return new Sample(
          table,
          names,
          null,
          read(conf, TableFiles.open(conf, table, List.of(first.get()), names), names));
    }
    Optional<CsvDialect> dialect =
        new CsvHead(conf, table, first.get().getPath()).withAnyHeader(spaces);
    if (dialect.isEmpty()) {
      return empty;
    }
    ImmutableList<String> names = dialect.get().names();
    int width = Lists.transform(names, String::isEmpty).lastIndexOf(false) + 1;
    Piece piece =
        new CsvPiece(
            first.get().getPath().toString(),
            dialect.get(),
            ImmutableIntArray.copyOf(IntStream.range(0, width)),
            0,
            Long.MAX_VALUE,
            0,
            0);
    return new Sample(
        table,
        names.subList(0, width),
        dialect.get().delimiter(),
        read(conf, List.of(piece), names.subList(0, width)));
  }

  private static List<List<String>> read(
      Configuration conf, List<Piece> pieces, ImmutableList<String> names) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    Row row = new Row(names);
    for (Piece piece : Iterables.limit(pieces, 1)) {
      piece.read(
          conf,
          row,
          position ->
              rows.add(
                      IntStream.range(0, row.width())
                          .mapToObj(slot -> row.cell(slot).toString())
                          .toList())
                  && rows.size() < ROWS);
    }
    return rows;
  }

  /** The cells of one column that are not empty. */
  public List<String> values(int column) {
    return rows.stream().map(row -> row.get(column)).filter(cell -> !cell.isEmpty()).toList();
  }
}
