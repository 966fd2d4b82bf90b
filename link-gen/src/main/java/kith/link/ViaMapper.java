package kith.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;

/** Maps the second table of a link with {@code via}. Rows without a key never reach the join. */
record ViaMapper(KeyReader.Spec spec) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
    Column join = row.column(requireNonNull(spec.keys().via()).column());
    KeyReader keys = new KeyReader(task.conf(), spec, row);
    Folding folding = new Folding();
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        LeftOut reason = keys.read();
        if (reason == LeftOut.NO_KEY || join.isMissing()) {
          return;
        }
        Bytes value = folding.tagged(spec.link(), join.identifier());
        DecimalIds.announce(out, join, value, 1, PersonsJob.DECIMAL_JOIN);
        Packer record = out.by(value, PersonsJob.JOIN_KEY);
        if (reason == null || reason == LeftOut.IGNORED_KEY) {
          record
              .putSmall(0)
              .putText(keys.key())
              .putWeight(reason == null ? keys.weight() : KeyRules.IGNORED);
        } else {
          record.putSmall(reason.code());
        }
      }

      @Override
      public void finish() {
        keys.report(task);
      }
    };
  }
}
