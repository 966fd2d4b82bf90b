package kith.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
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
    return position -> {
      LeftOut reason = keys.read();
      if (reason != LeftOut.NO_KEY && !join.isMissing()) {
        Packer record = out.by(folding.tagged(spec.link(), join.identifier()), PersonsJob.JOIN_KEY);
        if (reason == null) {
          record.putSmall(0).putText(keys.key()).putWeight(keys.weight());
        } else {
          record.putSmall(reason.code());
        }
      }
    };
  }
}
