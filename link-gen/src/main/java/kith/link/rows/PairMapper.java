package kith.link.rows;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;

/**
 * Maps each listed pair to a key of its own with two holders, so that one join serves all links.
 */
record PairMapper(int link, PairColumns spec, RowFilter.Prepared where) implements RowMapper {
  /** A row is a few digits, and becomes two holdings, a key and then an edge. */
  @Override
  public int expansion() {
    return 6;
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column source = row.column(spec.source());
    Column target = row.column(spec.target());
    Column weights = spec.weight() == null ? null : row.column(spec.weight());
    BooleanSupplier passes = where.on(row);
    Packer packer = new Packer();
    Bytes key = new Bytes();
    RowCounts counts = new RowCounts(link);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        if (!counts.admits(passes.getAsBoolean(), !source.isMissing() && !target.isMissing())) {
          return;
        }
        double weight = spec.weightOf(weights);
        Bytes from = DecimalIds.idOf(out, source);
        Bytes to = DecimalIds.idOf(out, target);
        if (weight == 0) {
          counts.leaveOut(LeftOut.NO_WEIGHT);
          return;
        }
        packer
            .clear()
            .putByte(link)
            .putSmall(piece)
            .putSmall((int) (position >>> 32))
            .putInt((int) position)
            .packed(key);
        HoldersInput.Holding.send(out, from, key, weight);
        HoldersInput.Holding.send(out, to, key, weight);
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
