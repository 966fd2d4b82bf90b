package kith.link.rows;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.link.edges.KeyRules;
import kith.link.holders.DecimalIds;
import kith.link.model.RowFilter;
import kith.link.persons.PersonsInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;

/** Maps the second table of a link with {@code via}. Rows without a key never reach the join. */
record ViaMapper(KeyReader.Spec spec, RowFilter.Prepared where) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
    Column join = row.column(requireNonNull(spec.keys().via()).column());
    KeyReader keys = new KeyReader(task.conf(), spec, row);
    BooleanSupplier passes = where.on(row);
    Folding folding = new Folding();
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        LeftOut reason = passes.getAsBoolean() ? keys.read() : LeftOut.KEY_FILTERED;
        if (reason == LeftOut.NO_KEY || join.isMissing()) {
          return;
        }
        Bytes value = folding.tagged(spec.link(), join.identifier());
        DecimalIds.announce(out, PersonsInput.Tag.DECIMAL_JOIN_VALUE, join, value);
        if (reason == null || reason == LeftOut.IGNORED_KEY) {
          PersonsInput.JoinKey.send(
              out, value, keys.key(), reason == null ? keys.weight() : KeyRules.IGNORED);
        } else {
          PersonsInput.JoinKey.send(out, value, reason);
        }
      }

      @Override
      public void finish() {
        keys.report(task);
      }
    };
  }
}
