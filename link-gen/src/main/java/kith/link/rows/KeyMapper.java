package kith.link.rows;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.KeyRules;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.link.model.KeyColumn;
import kith.link.model.RowFilter;
import kith.link.persons.PersonsInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;

/** Maps the rows of a link that names its customers: to who holds which key, or to a join. */
record KeyMapper(KeyReader.Spec spec, RowFilter.Prepared where) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
    int link = spec.link();
    Column customer = row.column(spec.keys().customer());
    KeyColumn.Via via = spec.keys().via();
    Column join = via == null ? null : row.column(via.ownColumn());
    KeyReader keys = via == null ? new KeyReader(task.conf(), spec, row) : null;
    BooleanSupplier passes = where.on(row);
    Folding folding = new Folding();
    RowCounts counts = new RowCounts(link);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        if (!counts.admits(passes.getAsBoolean(), !customer.isMissing())) {
          return;
        }
        Bytes id =
            DecimalIds.idOf(
                out,
                keys != null ? HoldersInput.Tag.DECIMAL_ID : PersonsInput.Tag.DECIMAL_ID,
                customer);
        if (keys != null) {
          LeftOut reason = keys.read();
          if (reason != null) {
            counts.leaveOut(reason);
          }
          if (reason == null || reason == LeftOut.IGNORED_KEY) {
            HoldersInput.Holding.send(
                out, id, keys.key(), reason == null ? keys.weight() : KeyRules.IGNORED);
          }
        } else if (requireNonNull(join).isMissing()) {
          counts.leaveOut(LeftOut.NO_KEY);
        } else {
          Bytes value = folding.tagged(link, join.identifier());
          DecimalIds.announce(out, PersonsInput.Tag.DECIMAL_JOIN_VALUE, join, value);
          PersonsInput.JoinRow.send(out, value, id);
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
