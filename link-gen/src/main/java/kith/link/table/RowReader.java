package kith.link.table;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.util.List;
import kith.core.config.Table;

/** Passes the rows of one piece to their handlers, and accounts for those that are no data. */
final class RowReader implements Piece.Listener {
  private static final int ROWS_PER_HEARTBEAT = 1 << 16;

  private final Table table;
  private final Piece piece;
  private final Row row;
  private final Rejects rejects;
  private final RowMapper.Handler[] handlers;
  private final Runnable heartbeat;
  private final Multiset<String> skipped = HashMultiset.create();
  private long rows;

  RowReader(
      Table table,
      Piece piece,
      Row row,
      Rejects rejects,
      List<RowMapper.Handler> handlers,
      Runnable heartbeat) {
    this.table = table;
    this.piece = piece;
    this.row = row;
    this.rejects = rejects;
    this.handlers = handlers.toArray(RowMapper.Handler[]::new);
    this.heartbeat = heartbeat;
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
    if (++rows % ROWS_PER_HEARTBEAT == 0) {
      heartbeat.run();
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
