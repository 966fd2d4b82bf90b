package kith.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.util.Locale;
import kith.core.config.Attribute;
import kith.core.config.Customers;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;

/** Sends the values of one attribute, or the flag of known cases, to the join by id. */
public record AttributeMapper(int number, Attribute attribute) implements RowMapper {
  private static final ImmutableSet<String> YES =
      ImmutableSet.of(
          "1", "1.0", "true", "t", "yes", "y", "x", "si", "sì", "s", "ja", "oui", "vero", "wahr",
          "vrai");
  private static final ImmutableSet<String> NO =
      ImmutableSet.of(
          "0", "0.0", "false", "f", "no", "n", "-", "nein", "non", "falso", "falsch", "faux");

  /** The flag travels as an attribute of this number, with an empty value. */
  static final int FLAG = 255;

  static AttributeMapper ofFlag(Customers customers) {
    return new AttributeMapper(
        FLAG,
        new Attribute(
            "flag",
            customers.table(),
            customers.id(),
            requireNonNull(customers.flag()),
            false,
            0,
            ImmutableList.of()));
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column customer = row.column(attribute.customer());
    Column value = row.column(attribute.value());
    Folding folding = new Folding();
    Bytes none = new Bytes();
    long[] counts = new long[2];
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts[0]++;
        if (customer.isMissing()
            || (attribute.isBinned() ? value.lacksNumber() : value.isMissing())) {
          counts[1]++;
        } else if (number != FLAG) {
          Bytes text =
              attribute.isBinned() ? Bytes.of(attribute.bin(value.amount())) : value.text();
          out.by(DecimalIds.read(out, customer), HoldersJob.ATTRIBUTE)
              .putText(folding.fold(number, text, false));
        } else if (isYes(value)) {
          out.by(DecimalIds.read(out, customer), HoldersJob.ATTRIBUTE)
              .putText(folding.tagged(FLAG, none));
        }
      }

      @Override
      public void finish() {
        if (number != FLAG) {
          task.tally().add(RowCounts.rowsName(RowCounts.attribute(number)), counts[0]);
          task.tally()
              .add(RowCounts.leftOutPrefix(RowCounts.attribute(number)) + "no_value", counts[1]);
        }
      }
    };
  }

  /** Reads a flag that is not missing. */
  public static boolean isYes(Column flag) {
    String text = flag.toString().toLowerCase(Locale.ROOT);
    if (!YES.contains(text) && !NO.contains(text)) {
      throw flag.fault("which is neither yes nor no; write yes, no, 1, 0, true or false");
    }
    return YES.contains(text);
  }
}
