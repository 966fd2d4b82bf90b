package kith.link.rows;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import kith.core.collect.Bytes;
import kith.link.attributes.CustomerValue;
import kith.link.config.Flag;
import kith.link.counts.RowCounts;
import kith.link.model.RowFilter;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;

/** Sends the known cases to the join by id. */
public record FlagMapper(Flag flag, RowFilter.Prepared where) implements RowMapper {
  private static final ImmutableSet<String> YES =
      ImmutableSet.of(
          "1", "1.0", "true", "t", "yes", "y", "x", "si", "sì", "s", "ja", "oui", "vero", "wahr",
          "vrai");
  private static final ImmutableSet<String> NO =
      ImmutableSet.of(
          "0", "0.0", "false", "f", "no", "n", "-", "nein", "non", "falso", "falsch", "faux");

  /** Tells whether the row being read is a known case. */
  public BooleanSupplier on(Row row) {
    BooleanSupplier passes = where.on(row);
    Column answer = flag.column() == null ? null : row.column(flag.column());
    return () ->
        passes.getAsBoolean() && (answer == null || (!answer.isMissing() && isYes(answer)));
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    ValueSender sender = new ValueSender(out, row, flag.rows(), CustomerValue.FLAG);
    BooleanSupplier isCase = on(row);
    Bytes value = Bytes.of(new byte[] {(byte) CustomerValue.FLAG});
    RowCounts counts = new RowCounts(RowCounts.attribute(CustomerValue.FLAG));
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        if (isCase.getAsBoolean() && counts.admits(true, sender.hasHolder())) {
          sender.send(value);
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }

  public static boolean isYesOrNo(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return YES.contains(lower) || NO.contains(lower);
  }

  public static boolean isYes(String text) {
    return YES.contains(text.toLowerCase(Locale.ROOT));
  }

  private static boolean isYes(Column answer) {
    if (!isYesOrNo(answer.toString())) {
      throw answer.fault("which is neither yes nor no; write yes, no, 1, 0, true or false");
    }
    return isYes(answer.toString());
  }
}
