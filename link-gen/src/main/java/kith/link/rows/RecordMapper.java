package kith.link.rows;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.core.collect.Bytes;
import kith.link.config.Customers;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.link.model.PersonKey;
import kith.link.persons.AssignmentJob;
import kith.link.persons.PersonsInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/** Sends each customer record to the job that finds its customer: by person code, else by id. */
record RecordMapper(Customers customers, @Nullable DateStyle dateStyle) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column id = row.column(customers.id());
    Column person = customers.person() == null ? null : row.column(customers.person());
    Column registered =
        dateStyle == null ? null : row.column(requireNonNull(customers.registered()));
    Dates dates = dateStyle == null ? null : new Dates(dateStyle);
    Folding folding = new Folding();
    Bytes none = new Bytes();
    RowCounts counts = new RowCounts(RowCounts.CUSTOMERS);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts.row();
        if (id.isMissing()) {
          counts.leaveOut(LeftOut.NO_ID);
          return;
        }
        Bytes record =
            DecimalIds.idOf(
                out,
                customers.keepsUncoded()
                    ? AssignmentJob.Tag.DECIMAL_ID
                    : person == null ? HoldersInput.Tag.DECIMAL_ID : PersonsInput.Tag.DECIMAL_ID,
                id);
        int day =
            registered == null || dates == null || registered.lacksDate()
                ? CustomerNumbering.NO_DAY
                : dates.epochDay(registered);
        boolean hasCode = person != null && !person.lacksKey();
        Bytes code = none;
        if (person != null && hasCode) {
          person.requireUnrounded();
          code = folding.fold(PersonKey.OF_CODE, person.key(), false);
        }
        if (customers.keepsUncoded()) {
          AssignmentJob.CustomerRow.send(out, record, code, day);
        } else if (person == null) {
          HoldersInput.CustomerRecord.send(out, record, day);
        } else if (hasCode) {
          PersonsInput.CodedRecord.send(out, code, person.key(), record, day);
        } else {
          counts.leaveOut(LeftOut.NO_PERSON_CODE);
          PersonsInput.UncodedRecord.send(out, record);
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
