package kith.link.rows;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;

/**
 * Lets the mappers of a later job ride on an earlier job's pass over their table, so that it is
 * parsed once. They write to a spool, which the later job takes in the table's place.
 */
public record SpooledMappers(ImmutableList<RowMapper> mappers, String spool, Layout layout)
    implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle unused, Row row, int piece) throws IOException {
    Shuffle out = task.spool(spool + "-" + piece, layout);
    Handler[] handlers = new Handler[mappers.size()];
    for (int i = 0; i < handlers.length; i++) {
      handlers[i] = mappers.get(i).open(task, out, row, piece);
    }
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        for (Handler handler : handlers) {
          handler.map(position);
        }
      }

      @Override
      public void finish() throws IOException {
        try (out) {
          for (Handler handler : handlers) {
            handler.finish();
          }
        }
      }
    };
  }
}
