package kith.link;

import java.io.IOException;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;
import org.jspecify.annotations.Nullable;

/**
 * Maps each listed pair to a key of its own with two holders, so that one join serves all links.
 */
public record PairMapper(int link, Link.Pairs spec) implements RowMapper {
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
    Packer packer = new Packer();
    Bytes key = new Bytes();
    RowCounts counts = new RowCounts(link);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts.row();
        if (source.isMissing() || target.isMissing()) {
          counts.leaveOut(LeftOut.NO_CUSTOMER);
          return;
        }
        double weight = weightOf(weights, spec);
        Bytes from = DecimalIds.read(out, source);
        Bytes to = DecimalIds.read(out, target);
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
        HoldersJob.hold(out, from, key, weight);
        HoldersJob.hold(out, to, key, weight);
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }

  /** The current row's weight, from 0 to 1; 0 if it is missing. */
  public static double weightOf(@Nullable Column weights, Link.Pairs spec) {
    return weights == null
        ? 1
        : weights.lacksNumber() ? 0 : weights.number(0, spec.maxWeight()) / spec.maxWeight();
  }
}
