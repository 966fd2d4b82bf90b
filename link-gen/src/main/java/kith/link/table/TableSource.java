package kith.link.table;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import kith.core.config.Table;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import org.apache.hadoop.conf.Configuration;

/** One piece of a table, read once for all its uses in a job. */
record TableSource(
    Table table,
    ImmutableList<String> columns,
    Piece piece,
    int number,
    ImmutableList<RowMapper> mappers)
    implements Source {
  private static final int PROGRESS_ROWS = 1 << 16;

  @Override
  public long bytes() {
    return piece.bytes();
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, piece.file(), piece.offset());
  }

  @Override
  public void map(Task task, Shuffle out) throws IOException {
    Row row = new Row(columns);
    RowMapper.Handler[] handlers = new RowMapper.Handler[mappers.size()];
    for (int i = 0; i < handlers.length; i++) {
      handlers[i] = mappers.get(i).open(task, out, row, number);
    }
    Reader reader = new Reader(task, handlers, this);
    piece.read(task.conf(), row, reader);
    for (RowMapper.Handler handler : handlers) {
      handler.finish();
    }
    task.tally().add(Tables.TALLY + table.name() + "/" + Tables.ROWS, reader.rows);
    task.count("Table rows read", reader.rows);
    if (!reader.rejects.inOrder().isEmpty()) {
      task.note(Rejects.NOTE + "-" + UUID.randomUUID(), reader.rejects);
    }
  }

  private static final class Reader implements Piece.Listener {
    private final Task task;
    private final RowMapper.Handler[] handlers;
    private final TableSource source;
    private final Rejects rejects = new Rejects();
    private long rows;

    Reader(Task task, RowMapper.Handler[] handlers, TableSource source) {
      this.task = task;
      this.handlers = handlers;
      this.source = source;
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
      if (++rows % PROGRESS_ROWS == 0) {
        task.progress();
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
      task.tally().add(Tables.TALLY + source.table.name() + "/" + reason, 1);
    }

    private void reject(long position, String problem) {
      rejects.add(
          new Rejects.Reject(
              source.table, source.piece.file(), source.piece.unit(), position, problem));
    }
  }
}
