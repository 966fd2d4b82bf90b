package kith.link.rows;

import java.io.IOException;
import kith.core.collect.Bytes;
import kith.link.config.Attribute;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;

/** Sends the values of one attribute to the join by id. */
record AttributeMapper(int number, Attribute attribute) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column customer = row.column(attribute.customer());
    Column value = row.column(attribute.value());
    Folding folding = new Folding();
    RowCounts counts = new RowCounts(RowCounts.attribute(number));
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts.row();
        if (customer.isMissing()
            || (attribute.isBinned() ? value.lacksNumber() : value.isMissing())) {
          counts.leaveOut(LeftOut.NO_VALUE);
          return;
        }
        Bytes text = attribute.isBinned() ? Bytes.of(attribute.bin(value.amount())) : value.text();
        HoldersInput.Value.send(
            out, DecimalIds.idOf(out, customer), folding.fold(number, text, false));
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
