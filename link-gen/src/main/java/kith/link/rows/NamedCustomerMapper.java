package kith.link.rows;

import kith.core.collect.TextIndex;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;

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
        HoldersInput.CustomerRecord.send(out, DecimalIds.idOf(out, id), CustomerNumbering.NO_DAY);
      }
    };
  }
}
