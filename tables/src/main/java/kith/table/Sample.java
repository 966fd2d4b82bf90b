package kith.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.ImmutableIntArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import kith.table.config.Table;
import kith.table.csv.CsvDialect;
import kith.table.csv.CsvHead;
import kith.table.csv.CsvPiece;
import kith.table.csv.FixedWidth;
import kith.table.file.ColumnMap;
import kith.table.file.Headers;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TableFolders;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table that no config describes.
 *
 * @param names its columns: the cells of its first full line, which the caller may find to be data
 * @param delimiter null for Avro, Parquet and columns of fixed width
 * @param lines the first lines of a text file, as they are
 */
public record Sample(
    Table table,
    ImmutableList<String> names,
    @Nullable Character delimiter,
    List<List<String>> rows,
    List<String> lines) {
  public static final int ROWS = 5000;

  public static Table tableAt(Configuration conf, String name, Path path) throws IOException {
    return Table.at(name, path.getFileSystem(conf).makeQualified(path).toString());
  }

  /** With {@code spaces}, a file without any other delimiter is cut at spaces. */
  public static Sample of(Configuration conf, Table table, boolean spaces) throws IOException {
    List<FileStatus> files = TableFolders.list(conf, table);
    TableFolders.requirePlainFiles(conf, table, files);
    for (FileStatus file : files) {
      Path path = file.getPath();
      FileFormat format = FileFormat.of(conf, path);
      if (format != FileFormat.TEXT) {
        ImmutableList<String> names = withPartitions(table, path, format.names(conf, path));
        return new Sample(
            table,
            names,
            null,
            read(conf, table, TableFiles.open(conf, table, List.of(file), names), names),
            List.of());
      }
      CsvHead head = new CsvHead(conf, table, path);
      Optional<CsvDialect> dialect = head.withAnyHeader(spaces);
      if (dialect.isPresent()) {
        return ofText(conf, path, dialect.get(), head.firstLines());
      }
    }
    return new Sample(table, ImmutableList.of(), null, List.of(), List.of());
  }

  private static Sample ofText(
      Configuration conf, Path file, CsvDialect dialect, List<String> lines) throws IOException {
    int width = Lists.transform(dialect.names(), String::isEmpty).lastIndexOf(false) + 1;
    ImmutableList<String> names =
        withPartitions(dialect.table(), file, dialect.names().subList(0, width));
    // By position, since the first line may be a row with equal cells.
    ColumnMap columns =
        new ColumnMap(
            ImmutableIntArray.copyOf(
                IntStream.range(0, names.size())
                    .map(slot -> slot < width ? slot : ColumnMap.ABSENT)),
            ColumnMap.of(file, names, List.of()).constants());
    return new Sample(
        dialect.table(),
        names,
        dialect.syntax() instanceof FixedWidth ? null : dialect.syntax().delimiter(),
        read(conf, dialect.table(), List.of(CsvPiece.whole(file, dialect, columns, 0)), names),
        lines);
  }

  /** Adds the columns that the folders within the table give. */
  private static ImmutableList<String> withPartitions(Table table, Path file, List<String> names) {
    Set<String> partitions = TableFolders.partitionValues(file).keySet();
    partitions.removeIf(name -> table.path().contains("/" + name + "="));
    return ImmutableList.<String>builder()
        .addAll(names)
        .addAll(Headers.lacking(partitions, names))
        .build();
  }

  private static List<List<String>> read(
      Configuration conf, Table table, List<Piece> pieces, ImmutableList<String> names)
      throws IOException {
    List<List<String>> rows = new ArrayList<>();
    Row row = new Row(table, names);
    for (Piece piece : Iterables.limit(pieces, 1)) {
      piece.read(
          conf,
          row,
          position ->
              rows.add(
                      IntStream.range(0, row.width())
                          .mapToObj(row::column)
                          .map(cell -> cell.isMissing() ? "" : cell.toString())
                          .toList())
                  && rows.size() < ROWS);
    }
    return rows;
  }

  /** The cells of one column that are not missing. */
  public List<String> values(int column) {
    return rows.stream().map(row -> row.get(column)).filter(cell -> !cell.isEmpty()).toList();
  }
}
