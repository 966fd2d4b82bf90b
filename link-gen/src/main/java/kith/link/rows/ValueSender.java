package kith.link.rows;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import kith.core.collect.Bytes;
import kith.link.attributes.CustomerValue;
import kith.link.config.ValueRows;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.link.model.RowFilter;
import kith.link.persons.PersonsInput;
import kith.link.persons.ValueJoin;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;

/**
 * Sends the value of a flag or a measure towards its customer: to the join by id, or first to
 * {@link ValueJoin}.
 */
final class ValueSender {
  private final Shuffle out;
  private final Column holder;
  private final boolean joins;
  private final int owner;
  private final Folding folding = new Folding();

  /** {@code owner} is as {@link CustomerValue#ownerOf} gives it. */
  ValueSender(Shuffle out, Row row, ValueRows rows, int owner) {
    this.out = out;
    this.holder = row.column(rows.holder());
    this.joins = rows.owners() != null;
    this.owner = owner;
  }

  boolean hasHolder() {
    return !holder.isMissing();
  }

  void send(Bytes value) throws IOException {
    if (joins) {
      ValueJoin.JoinedValue.send(out, joinValue(out, folding, owner, holder), value);
    } else {
      HoldersInput.Value.send(out, DecimalIds.idOf(out, holder), value);
    }
  }

  private static Bytes joinValue(Shuffle out, Folding folding, int owner, Column column)
      throws IOException {
    Bytes value = folding.tagged(owner - CustomerValue.FLAG, column.identifier());
    DecimalIds.announce(out, PersonsInput.Tag.DECIMAL_OWNED, column, value);
    return value;
  }

  /** Maps the table that says whose each join value is. */
  record OwnerMapper(ValueRows.Owners owners, RowFilter.Prepared where, int owner)
      implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) {
      Column customer = row.column(owners.customer());
      Column join = row.column(owners.column());
      BooleanSupplier passes = where.on(row);
      Folding folding = new Folding();
      return position -> {
        if (!customer.isMissing() && !join.isMissing()) {
          Bytes id = DecimalIds.idOf(out, PersonsInput.Tag.DECIMAL_ID, customer);
          ValueJoin.Owner.send(
              out, joinValue(out, folding, owner, join), id, passes.getAsBoolean());
        }
      };
    }
  }
}
