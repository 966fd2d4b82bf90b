package kith.link.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.util.Locale;
import kith.core.collect.Bytes;
import kith.link.attributes.CustomerValue;
import kith.link.config.Attribute;
import kith.link.config.Customers;
import kith.link.counts.RowCounts;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;

/** Sends the values of one attribute, or the flag of known cases, to the join by id. */
public record AttributeMapper(int number, Attribute attribute) implements RowMapper {
  private static final ImmutableSet<String> YES =
      ImmutableSet.of(
          "1", "1.0", "true", "t", "yes", "y", "x", "si", "sì", "s", "ja", "oui", "vero", "wahr",
          "vrai");
  private static final ImmutableSet<String> NO =
      ImmutableSet.of(
          "0", "0.0", "false", "f", "no", "n", "-", "nein", "non", "falso", "falsch", "faux");

  private static final int FLAG = CustomerValue.FLAG;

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
          HoldersInput.Value.send(
              out, DecimalIds.idOf(out, customer), folding.fold(number, text, false));
        } else if (isYes(value)) {
          HoldersInput.Value.send(out, DecimalIds.idOf(out, customer), folding.tagged(FLAG, none));
        }
      }

      @Override
      public void finish() {
        if (number != FLAG) {
          task.counts().add(RowCounts.rowsName(RowCounts.attribute(number)), counts[0]);
          task.counts()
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
