package kith.link.rows;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.link.attributes.CustomerValue;
import kith.link.config.MeasureColumn;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.model.RowFilter;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import org.jspecify.annotations.Nullable;

/** Sends the values of one measure to the join by id. */
public record AmountMapper(MeasureColumn measure, RowFilter.Prepared where) implements RowMapper {
  /** The digits of the row's value, which is 1 where it is only counted; null if it has none. */
  public @Nullable String amountOf(Row row) {
    Column value = measure.column() == null ? null : row.column(measure.column());
    if (value == null || measure.counted()) {
      return value != null && value.isMissing() ? null : "1";
    }
    return value.lacksNumber() ? null : value.decimal();
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    ValueSender sender =
        new ValueSender(out, row, measure.rows(), CustomerValue.ownerOfMeasure(measure.number()));
    BooleanSupplier passes = where.on(row);
    RowCounts counts =
        new RowCounts(RowCounts.attribute(CustomerValue.ownerOfMeasure(measure.number())));
    Packer tagged = new Packer();
    Bytes view = new Bytes();
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        if (counts.admits(passes.getAsBoolean(), sender.hasHolder())) {
          String amount = amountOf(row);
          if (amount == null) {
            counts.leaveOut(LeftOut.NO_VALUE);
          } else {
            tagged
                .clear()
                .putByte(CustomerValue.AMOUNT)
                .putByte(measure.number())
                .putRaw(Bytes.of(amount));
            sender.send(tagged.packed(view));
          }
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
