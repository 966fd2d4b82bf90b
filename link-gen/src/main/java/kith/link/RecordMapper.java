package kith.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.core.config.Customers;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.DateStyle;
import kith.link.table.Dates;
import kith.link.table.Row;
import kith.link.table.RowMapper;
import org.jspecify.annotations.Nullable;

/** Sends each customer record to the reducer that numbers its customer: by person, else by id. */
record RecordMapper(Customers customers, @Nullable DateStyle dateStyle) implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column id = row.column(customers.id());
    Column person = customers.person() == null ? null : row.column(customers.person());
    Column registered =
        dateStyle == null ? null : row.column(requireNonNull(customers.registered()));
    Dates dates = dateStyle == null ? null : new Dates(dateStyle);
    Folding folding = new Folding();
    RowCounts counts = new RowCounts(RowCounts.CUSTOMERS);
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        counts.row();
        if (id.isMissing()) {
          counts.leaveOut(LeftOut.NO_ID);
          return;
        }
        Bytes record = DecimalIds.read(out, id);
        int day =
            registered == null || dates == null || registered.lacksDate()
                ? Roster.NO_DAY
                : dates.epochDay(registered);
        if (person == null) {
          out.by(record, HoldersJob.RECORD).putInt(day);
        } else if (person.lacksKey()) {
          counts.leaveOut(LeftOut.NO_PERSON_CODE);
          out.by(record, PersonsJob.UNCODED_RECORD);
        } else {
          person.requireUnrounded();
          int bucket = out.layout().ofHash(folding.fold(0, person.key(), false).hash());
          out.to(bucket, PersonsJob.RECORD).putText(person.key()).putText(record).putInt(day);
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
