package kith.table;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.avro.AvroPiece;
import kith.table.config.Table;
import kith.table.csv.CsvDialect;
import kith.table.csv.CsvHead;
import kith.table.csv.CsvPiece;
import kith.table.file.ColumnMap;
import kith.table.file.Headers;
import kith.table.file.Piece;
import kith.table.file.TableFolders;
import kith.table.file.TextFiles;
import kith.table.parquet.ParquetPiece;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Opens a table's files, and checks that they have the wanted columns. */
final class TableFiles {
  /** About how much text a compressed byte holds. */
  private static final int EXPANSION = 4;

  private final Configuration conf;
  private final Table table;
  private final ImmutableList<String> columns;
  private final List<Piece> pieces = new ArrayList<>();

  /** The columns of all Avro and Parquet parts. An older part may lack one that was added later. */
  private final Set<String> typedColumns = new LinkedHashSet<>();

  private final List<FileStatus> headless = new ArrayList<>();
  private @Nullable CsvDialect firstWithHeader;
  private @Nullable Path lastTyped;

  private TableFiles(Configuration conf, Table table, ImmutableList<String> columns) {
    this.conf = conf;
    this.table = table;
    this.columns = columns;
  }

  /** The pieces of the files that are not empty. A text file is one, until it is split. */
  static ImmutableList<Piece> open(
      Configuration conf, Table table, List<FileStatus> files, ImmutableList<String> columns)
      throws IOException {
    TableFolders.requirePlainFiles(conf, table, files);
    TableFiles opened = new TableFiles(conf, table, columns);
    for (FileStatus file : files) {
      FileFormat format = FileFormat.of(conf, file.getPath());
      if (format != FileFormat.TEXT) {
        opened.addTyped(file, format);
      } else if (file.getLen() > 0) {
        opened.addText(file);
      }
    }
    for (FileStatus file : opened.headless) {
      opened.addHeadless(file);
    }
    if (opened.lastTyped != null) {
      Headers.require(opened.lastTyped, table, columns, opened.typedColumns);
    } else if (opened.pieces.isEmpty() && !TableFolders.isMarkedComplete(conf, table)) {
      throw failedExport(table);
    }
    return ImmutableList.copyOf(opened.pieces);
  }

  static InputException failedExport(Table table) {
    return new InputException(
        "table '"
            + table.name()
            + "': "
            + Locations.show(new Path(table.path()))
            + " is empty, as after a failed export; a table with no rows needs a header line, or a _SUCCESS file in its folder");
  }

  /** The wanted columns that the file itself must have, since no folder above it gives them. */
  private List<String> ownColumns(Path file) {
    return Headers.lacking(columns, TableFolders.partitionValues(file).keySet());
  }

  private void addTyped(FileStatus file, FileFormat format) throws IOException {
    Path path = file.getPath();
    ImmutableList<String> names = format.names(conf, path);
    List<String> own = ownColumns(path);
    if (!own.isEmpty() && Headers.lacking(own, names).equals(own)) {
      throw Headers.missingColumn(
          path, table, own, names); // A file with none of the columns belongs to another table.
    }
    typedColumns.addAll(names);
    typedColumns.addAll(TableFolders.partitionValues(path).keySet());
    lastTyped = path;
    ColumnMap map = ColumnMap.of(path, columns, names);
    pieces.addAll(
        format == FileFormat.PARQUET
            ? ParquetPiece.of(conf, path, map, table.timeZone())
            : AvroPiece.of(
                file,
                map,
                table.timeZone(),
                conf.getLongBytes(Tables.PIECE_SETTING, Tables.PIECE_BYTES / EXPANSION)));
  }

  private void addText(FileStatus file) throws IOException {
    CsvHead head = new CsvHead(conf, table, file.getPath());
    List<String> listed = table.text().columns();
    Optional<CsvDialect> dialect =
        head.withHeader(listed.isEmpty() ? ownColumns(file.getPath()) : listed);
    if (dialect.isPresent()) {
      firstWithHeader = firstWithHeader == null ? dialect.get() : firstWithHeader;
      addPiece(file, dialect.get());
    } else if (!head.isBlank()) {
      headless.add(file);
    }
  }

  private void addHeadless(FileStatus file) throws IOException {
    CsvHead head = new CsvHead(conf, table, file.getPath());
    CsvDialect sibling = firstWithHeader;
    if (!table.text().columns().isEmpty()) {
      addPiece(file, head.withoutHeader(table.text().columns(), null));
    } else if (sibling != null && !head.mentionsAny(sibling.names())) {
      addPiece(file, head.withoutHeader(sibling.names(), sibling.syntax().delimiter()));
    } else {
      throw head.noHeader(ownColumns(file.getPath()));
    }
  }

  private void addPiece(FileStatus file, CsvDialect dialect) {
    Path path = file.getPath();
    Headers.require(path, table, ownColumns(path), dialect.names());
    long bytes = file.getLen() * (TextFiles.isCompressed(conf, path) ? EXPANSION : 1);
    pieces.add(CsvPiece.whole(path, dialect, ColumnMap.of(path, columns, dialect.names()), bytes));
  }
}
