package kith.table;

import java.io.IOException;
import java.io.Serializable;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.file.Row;

/** One use of a table's rows in a job. */
public interface RowMapper extends Serializable {
  /**
   * Prepares for one piece.
   *
   * @param piece a number that no other piece of this table has
   */
  Handler open(Task task, Shuffle out, Row row, int piece) throws IOException;

  /** About how many bytes the reducers hold for each byte of the table, to size their buckets. */
  default int expansion() {
    return 1;
  }

  /** Maps the rows of one piece. */
  interface Handler {
    /** Maps the current row, or throws {@link BadRow} before it has written anything. */
    void map(long position) throws IOException;

    default void finish() throws IOException {}
  }
}
