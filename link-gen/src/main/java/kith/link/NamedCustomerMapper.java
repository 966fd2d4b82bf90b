package kith.link;

import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;

/** Makes a customer of each id in a link's column, for configs without a customer table. */
record NamedCustomerMapper(String column) implements RowMapper {
  private static final int REMEMBERED_IDS = 1 << 16;

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column id = row.column(column);
    TextIndex sent = new TextIndex();
    return position -> {
      if (sent.size() == REMEMBERED_IDS) {
        sent.clear();
      }
      int known = sent.size();
      if (!id.isMissing() && sent.add(id.identifier()) == known) {
        out.by(DecimalIds.read(out, id), HoldersJob.RECORD).putInt(Roster.NO_DAY);
      }
    };
  }
}
