package kith.link.table;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import kith.core.InputException;
import kith.core.config.Table;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds a table's files and checks that each has the wanted columns. */
public final class TableFiles {
  /** About how much text a compressed byte holds. */
  private static final int EXPANSION = 4;

  private TableFiles() {}

  /**
   * The files of a file, folder or glob. As in Hadoop, names that start with _ or . are not data.
   */
  public static List<FileStatus> list(Configuration conf, Table table) throws IOException {
    Path path = new Path(table.path());
    FileSystem fs = path.getFileSystem(conf);
    // A name such as "export [1].csv" is itself before it is a pattern.
    FileStatus[] matches =
        fs.exists(path)
            ? new FileStatus[] {fs.getFileStatus(path)}
            : fs.globStatus(path, TableFiles::isData);
    if (matches == null || matches.length == 0) {
      throw new InputException(
          "table '" + table.name() + "': no such file: " + Locations.show(path));
    }
    List<FileStatus> files = new ArrayList<>();
    addFiles(fs, matches, files);
    return files;
  }

  private static void addFiles(FileSystem fs, FileStatus[] entries, List<FileStatus> files)
      throws IOException {
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        addFiles(fs, fs.listStatus(entry.getPath(), TableFiles::isData), files);
      } else {
        files.add(entry);
      }
    }
  }

  private static boolean isData(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
  }

  /** The pieces of the files that are not empty. A text file is one, until it is split. */
  static ImmutableList<Piece> open(
      Configuration conf, Table table, List<FileStatus> files, ImmutableList<String> columns)
      throws IOException {
    List<Piece> pieces = new ArrayList<>();
    List<FileStatus> headless = new ArrayList<>();
    CsvDialect sibling = null;
    for (FileStatus file : files) {
      if (file.getLen() == 0) {
        continue;
      }
      FileFormat format = FileFormat.of(conf, file.getPath());
      if (format != FileFormat.TEXT) {
        ImmutableIntArray positions =
            Headers.positions(
                Locations.show(file.getPath()), table, columns, format.names(conf, file.getPath()));
        pieces.addAll(
            format == FileFormat.PARQUET
                ? ParquetPiece.of(conf, file.getPath(), positions)
                : AvroPiece.of(
                    file,
                    positions,
                    conf.getLongBytes(Tables.PIECE_SETTING, Tables.PIECE_BYTES / EXPANSION)));
        continue;
      }
      CsvHead head = new CsvHead(conf, table, file.getPath());
      Optional<CsvDialect> dialect =
          head.withHeader(table.columns().isEmpty() ? columns : table.columns());
      if (dialect.isPresent()) {
        sibling = sibling == null ? dialect.get() : sibling;
        pieces.add(piece(conf, table, file, dialect.get(), columns));
      } else if (!head.isBlank()) {
        headless.add(file);
      }
    }
    for (FileStatus file : headless) {
      CsvHead head = new CsvHead(conf, table, file.getPath());
      CsvDialect dialect;
      if (!table.columns().isEmpty()) {
        dialect = head.withoutHeader(table.columns(), table.delimiter());
      } else if (sibling != null && !head.mentionsAny(sibling.names())) {
        dialect = head.withoutHeader(sibling.names(), sibling.delimiter());
      } else {
        throw head.noHeader(columns);
      }
      pieces.add(piece(conf, table, file, dialect, columns));
    }
    return ImmutableList.copyOf(pieces);
  }

  private static Piece piece(
      Configuration conf, Table table, FileStatus file, CsvDialect dialect, List<String> columns) {
    ImmutableIntArray positions =
        Headers.positions(Locations.show(file.getPath()), table, columns, dialect.names());
    long bytes = file.getLen() * (TextFiles.codec(conf, file.getPath()) == null ? 1 : EXPANSION);
    return new CsvPiece(file.getPath().toString(), dialect, positions, 0, Long.MAX_VALUE, 0, bytes);
  }
}
