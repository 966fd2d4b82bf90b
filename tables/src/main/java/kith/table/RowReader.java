package kith.table;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import kith.table.config.Table;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.value.BadRow;

/** Passes the rows of one piece to their handlers, and accounts for those that are no data. */
final class RowReader implements Piece.Listener {
  private static final int ROWS_PER_REPORT = 1 << 14;

  private final Table table;
  private final Piece piece;
  private final Row row;
  private final Rejects rejects;
  private final RowMapper.Handler[] handlers;
  private final DoubleConsumer progress;
  private DoubleSupplier fractionRead = () -> 0;
  private final Multiset<String> skipped = HashMultiset.create();
  private long rows;

  RowReader(
      Table table,
      Piece piece,
      Row row,
      Rejects rejects,
      List<RowMapper.Handler> handlers,
      DoubleConsumer progress) {
    this.table = table;
    this.piece = piece;
    this.row = row;
    this.rejects = rejects;
    this.handlers = handlers.toArray(RowMapper.Handler[]::new);
    this.progress = progress;
  }

  @Override
  public void watch(DoubleSupplier fraction) {
    fractionRead = fraction;
  }

  @Override
  public boolean row(long position) throws IOException {
    for (RowMapper.Handler handler : handlers) {
      try {
        handler.map(position);
      } catch (BadRow e) {
        reject(position, e.problem());
      }
    }
    for (int slot = 0; slot < row.width(); slot++) {
      row.column(slot).countIfMissing();
    }
    if (++rows % ROWS_PER_REPORT == 0) {
      progress.accept(fractionRead.getAsDouble());
    }
    return true;
  }

  @Override
  public void malformed(long position, String problem) {
    rows++;
    reject(position, problem);
  }

  @Override
  public void skipped(String reason) {
    rows++;
    skipped.add(reason);
  }

  Multiset<String> skipped() {
    return skipped;
  }

  long rows() {
    return rows;
  }

  private void reject(long position, String problem) {
    rejects.add(new Rejects.Reject(table, piece.file(), piece.unit(), position, problem));
  }
}
