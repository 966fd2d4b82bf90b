package kith.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.Work;
import kith.core.storage.Locations;
import kith.mapreduce.Jobs;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Source;
import kith.table.config.Table;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TableFolders;
import kith.table.split.CsvSplitter;
import kith.table.value.DateStyle;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The tables of one run, opened and checked before any job starts. */
public final class Tables {

  static final String PIECE_SETTING = "kith.split.bytes";
  static final long PIECE_BYTES = 128L << 20;

  /** Sharing less {@link Piece#work} than this saves less time than the job that splits takes. */
  private static final long WORTH_SPLITTING = 64L << 20;

  private final Configuration conf;
  private final ImmutableSetMultimap<Table, String> columns;
  private final Map<Table, List<Piece>> pieces = new LinkedHashMap<>();
  private final Rejects rejects = new Rejects();
  private final Map<Table, List<FileStatus>> files = new LinkedHashMap<>();

  /** Opens each table, which must have the given columns. */
  public Tables(Configuration conf, ImmutableSetMultimap<Table, String> columns)
      throws IOException {
    this.conf = conf;
    this.columns = columns;
    for (Table table : columns.keySet()) {
      List<FileStatus> own = TableFolders.list(conf, table);
      files.put(table, own);
      pieces.put(table, TableFiles.open(conf, table, own, columns.get(table).asList()));
    }
  }

  public Configuration conf() {
    return conf;
  }

  public List<FileStatus> files() {
    return files.values().stream().flatMap(List::stream).toList();
  }

  /** Names a file's version: whatever rewrites the file changes this. */
  public static String version(FileStatus file) {
    return file.getPath() + " " + file.getLen() + " " + file.getModificationTime();
  }

  /**
   * Does work that reads the tables, and refuses its result if a file was changed, added or removed
   * since they were opened. Such a change also explains a failure better than its own message does.
   */
  public <T> T whileUnchanged(Work<T> work) throws IOException {
    T result;
    try {
      result = work.run();
    } catch (IOException | RuntimeException e) {
      requireUnchanged();
      throw e;
    }
    requireUnchanged();
    return result;
  }

  private void requireUnchanged() throws IOException {
    for (Map.Entry<Table, List<FileStatus>> table : files.entrySet()) {
      List<FileStatus> now = TableFolders.list(conf, table.getKey());
      if (!Lists.transform(now, Tables::version)
          .equals(Lists.transform(table.getValue(), Tables::version))) {
        throw changed(
            "table '"
                + table.getKey().name()
                + "': "
                + Locations.show(new Path(table.getKey().path())));
      }
    }
  }

  public static InputException changed(String what) {
    return new InputException(
        what + " changed while Kith was reading it; run again when its export has finished");
  }

  public long bytes() {
    return pieces.values().stream().flatMap(List::stream).mapToLong(Piece::bytes).sum();
  }

  /** Cuts large files into pieces that tasks can read side by side. May run a job. */
  public void split(Jobs jobs) throws IOException {
    // The search for row starts is a pass of its own, so one machine cuts only what would hold it
    // up.
    long fairShare =
        Math.max(PIECE_BYTES / 8, bytes() / Runtime.getRuntime().availableProcessors() / 2);
    long pieceBytes =
        conf.getLongBytes(PIECE_SETTING, Embedded.isOn(conf) ? fairShare : PIECE_BYTES);
    long leastWork = conf.get(PIECE_SETTING) == null ? WORTH_SPLITTING : 0;
    List<Piece> large =
        pieces.values().stream()
            .flatMap(List::stream)
            .filter(file -> file.work(1) >= leastWork)
            .toList();
    ListMultimap<Piece, Piece> cut = CsvSplitter.split(jobs, large, pieceBytes);
    pieces.replaceAll((table, whole) ->
        whole.stream()
            .flatMap(file -> cut.containsKey(file) ? cut.get(file).stream() : Stream.of(file))
            .toList());
  }

  /** The sources that pass each table's rows to its mappers. */
  public List<Source> sources(Multimap<Table, RowMapper> uses) {
    List<Source> sources = new ArrayList<>();
    for (Table table : uses.keySet()) {
      int number = 0;
      for (Piece piece : piecesOf(table)) {
        sources.add(
            new TableSource(
                table,
                columns.get(table).asList(),
                piece,
                number++,
                ImmutableList.copyOf(uses.get(table))));
      }
    }
    return sources;
  }

  /** About how many bytes the reducers hold, for all tables and these uses of them. */
  public long expandedBytes(Multimap<Table, RowMapper> uses) {
    long bytes = bytes();
    for (Table table : uses.keySet()) {
      int expansion = uses.get(table).stream().mapToInt(RowMapper::expansion).max().orElseThrow();
      bytes += (expansion - 1) * piecesOf(table).stream().mapToLong(Piece::bytes).sum();
    }
    return bytes;
  }

  /** The rows set aside so far by {@link #readHere}. Callers add those of their jobs. */
  public Rejects rejects() {
    return rejects;
  }

  /** Takes rows one by one, and may throw {@link BadRow}. */
  public interface RowVisitor {
    void visit(Row row) throws IOException;
  }

  /** Reads a table in this thread, without a job. */
  public void readHere(Table table, RowVisitor visitor) throws IOException {
    Row row = new Row(table, columns.get(table).asList());
    for (Piece piece : piecesOf(table)) {
      piece.read(
          conf,
          row,
          new RowReader(
              table, piece, row, rejects, List.of(position -> visitor.visit(row)), fraction -> {}));
    }
  }

  /** How a column writes its dates, from the table's settings and its first dates. */
  public DateStyle dateStyle(Table table, String column) throws IOException {
    Row row = new Row(table, columns.get(table).asList());
    DateStyleSearch search = new DateStyleSearch(table, row.column(column));
    for (Piece piece : piecesOf(table)) {
      if (!search.startPiece()) {
        break;
      }
      piece.read(conf, row, search);
    }
    return search.result();
  }

  private List<Piece> piecesOf(Table table) {
    return requireNonNull(pieces.get(table));
  }
}
