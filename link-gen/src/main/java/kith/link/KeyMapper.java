package kith.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;

/** Maps the rows of a link that names its customers: to who holds which key, or to a join. */
record KeyMapper(KeyReader.Spec spec) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
    int link = spec.link();
    Column customer = row.column(spec.keys().customer());
    Link.Via via = spec.keys().via();
    Column join = via == null ? null : row.column(via.column());
    KeyReader keys = via == null ? new KeyReader(task.conf(), spec, row) : null;
    Folding folding = new Folding();
    RowCounts counts = new RowCounts(link);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts.row();
        if (customer.isMissing()) {
          counts.leaveOut(LeftOut.NO_CUSTOMER);
          return;
        }
        Bytes id = DecimalIds.read(out, customer);
        if (keys != null) {
          LeftOut reason = keys.read();
          if (reason != null) {
            counts.leaveOut(reason);
          }
          if (reason == null || reason == LeftOut.IGNORED_KEY) {
            HoldersJob.hold(out, id, keys.key(), reason == null ? keys.weight() : KeyRules.IGNORED);
          }
        } else if (requireNonNull(join).isMissing()) {
          counts.leaveOut(LeftOut.NO_KEY);
        } else {
          Bytes value = folding.tagged(link, join.identifier());
          DecimalIds.announce(out, join, value, 1, PersonsJob.DECIMAL_JOIN);
          out.by(value, PersonsJob.JOIN_ROW).putText(id);
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
        if (keys != null) {
          keys.report(task);
        }
      }
    };
  }
}
