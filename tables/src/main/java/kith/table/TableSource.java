package kith.table;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.table.config.Table;
import kith.table.file.Piece;
import kith.table.file.Row;
import org.apache.hadoop.conf.Configuration;

/** One piece of a table, read once for all its uses in a job. */
record TableSource(
    Table table,
    ImmutableList<String> columns,
    Piece piece,
    int number,
    ImmutableList<RowMapper> mappers)
    implements Source {

  @Override
  public long bytes() {
    return piece.bytes();
  }

  @Override
  public long work() {
    return piece.work(mappers.size());
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, piece.file(), piece.offset());
  }

  @Override
  public void map(Task task, Shuffle out) throws IOException {
    Row row = new Row(table, columns);
    List<RowMapper.Handler> handlers = new ArrayList<>();
    for (RowMapper mapper : mappers) {
      handlers.add(mapper.open(task, out, row, number));
    }
    Rejects rejects = new Rejects();
    RowReader reader = new RowReader(table, piece, row, rejects, handlers, task::progress);
    piece.read(task.conf(), row, reader);
    for (RowMapper.Handler handler : handlers) {
      handler.finish();
    }
    TableCounts.report(task.counts(), table, reader, row);
    task.count("Table rows read", reader.rows());
    if (!rejects.inOrder().isEmpty()) {
      task.note(Rejects.NOTE + "-" + UUID.randomUUID(), rejects);
    }
  }
}
