package kith.link.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.config.Table;
import kith.core.job.Jobs;
import kith.core.job.Source;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The tables of one run, opened and checked before any job starts. */
public final class Tables {
  /** Starts the names of the counts that reading a table leaves: its rows, and those skipped. */
  public static final String TALLY = "table/";

  public static final String ROWS = "rows";

  static final String PIECE_SETTING = "kith.split.bytes";
  static final long PIECE_BYTES = 128L << 20;

  private final Configuration conf;
  private final ImmutableSetMultimap<Table, String> columns;
  private final Map<Table, List<Piece>> pieces = new LinkedHashMap<>();
  private final Rejects rejects = new Rejects();
  private final List<FileStatus> files = new ArrayList<>();

  /** Opens each table, which must have the given columns. */
  public Tables(Configuration conf, ImmutableSetMultimap<Table, String> columns)
      throws IOException {
    this.conf = conf;
    this.columns = columns;
    for (Table table : columns.keySet()) {
      List<FileStatus> own = TableFiles.list(conf, table);
      files.addAll(own);
      pieces.put(table, TableFiles.open(conf, table, own, columns.get(table).asList()));
    }
  }

  public List<FileStatus> files() {
    return files;
  }

  public long bytes() {
    return pieces.values().stream().flatMap(List::stream).mapToLong(Piece::bytes).sum();
  }

  /** Cuts large files into pieces that tasks can read side by side. May run a job. */
  public void split(Jobs jobs) throws IOException {
    // The search for row starts is a pass of its own, so one machine cuts only what would hold it
    // up.
    long fairShare =
        Math.max(PIECE_BYTES / 2, bytes() / Runtime.getRuntime().availableProcessors() / 2);
    long pieceBytes =
        conf.getLongBytes(PIECE_SETTING, Jobs.isEmbedded(conf) ? fairShare : PIECE_BYTES);
    ListMultimap<Piece, Piece> cut =
        CsvSplitter.split(
            jobs, pieces.values().stream().flatMap(List::stream).toList(), pieceBytes);
    pieces.replaceAll(
        (table, whole) ->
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
    Row row = new Row(columns.get(table).asList());
    for (Piece piece : piecesOf(table)) {
      piece.read(
          conf,
          row,
          new RowReader(table, piece, rejects, List.of(position -> visitor.visit(row)), () -> {}));
    }
  }

  /** The table's date_order or, failing that, the one that a date in this column proves. */
  public Table.@Nullable DateOrder dateOrder(Table table, String column) throws IOException {
    if (table.dateOrder() != null) {
      return table.dateOrder();
    }
    Row row = new Row(columns.get(table).asList());
    OrderSearch search = new OrderSearch(row.column(column));
    for (Piece piece : piecesOf(table)) {
      search.startFile();
      if (search.proven == null) {
        piece.read(conf, row, search);
      }
    }
    return search.proven;
  }

  private List<Piece> piecesOf(Table table) {
    return requireNonNull(pieces.get(table));
  }

  /**
   * Reads until a date proves the order, or so many need none that the file has another spelling.
   */
  private static final class OrderSearch implements Piece.Listener {
    private static final int ENOUGH_OTHERS = 1000;

    private final Column dates;
    private int others;
    private Table.@Nullable DateOrder proven;

    OrderSearch(Column dates) {
      this.dates = dates;
    }

    void startFile() {
      others = 0;
    }

    @Override
    public boolean row(long position) {
      if (!dates.isMissing()) {
        proven = Dates.provenOrder(dates.toString());
        others = Dates.needsOrder(dates.toString()) ? 0 : others + 1;
      }
      return proven == null && others < ENOUGH_OTHERS;
    }
  }
}
