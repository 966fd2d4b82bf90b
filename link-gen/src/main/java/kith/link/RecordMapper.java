package kith.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.core.config.Customers;
import kith.core.config.Table;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.link.table.Column;
import kith.link.table.Dates;
import kith.link.table.Row;
import kith.link.table.RowMapper;
import org.jspecify.annotations.Nullable;

/** Sends each customer record to the reducer that numbers its customer: by person, else by id. */
record RecordMapper(Customers customers, boolean dated, Table.@Nullable DateOrder dateOrder)
    implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column id = row.column(customers.id());
    Column person = customers.person() == null ? null : row.column(customers.person());
    Column registered = dated ? row.column(requireNonNull(customers.registered())) : null;
    Dates dates = new Dates(dateOrder);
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
        Bytes record = id.identifier();
        int day =
            registered == null || registered.isMissing()
                ? Roster.NO_DAY
                : dates.epochDay(registered);
        if (person == null) {
          out.by(record, HoldersJob.RECORD).putInt(day);
        } else if (person.isMissing()) {
          counts.leaveOut(LeftOut.NO_PERSON_CODE);
          out.by(record, PersonsJob.UNCODED_RECORD);
        } else {
          int bucket = out.layout().ofHash(folding.fold(0, person.identifier(), false).hash());
          out.to(bucket, PersonsJob.RECORD).putText(person.text()).putText(record).putInt(day);
        }
      }

      @Override
      public void finish() {
        RowCounts.report(task, counts);
      }
    };
  }
}
