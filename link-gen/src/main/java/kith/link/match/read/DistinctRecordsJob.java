package kith.link.match.read;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Makes one record of the rows with the same values, and numbers the records by the hash of those
 * values. So neither the ids, nor the order of the rows, nor the number of tasks can change a
 * match.
 */
public record DistinctRecordsJob() implements Reduction {
  static final String FILE = "records";
  static final String PART_SIZE = "match/part/";

  /** A row's cleaned values, and its id. */
  static final class CleanRow extends WireRecord {
    final Bytes values = new Bytes();
    final Bytes id = new Bytes();

    CleanRow(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Bytes values, Bytes id) throws IOException {
      out.by(values, OnlyTag.RECORD).putText(id);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(values);
      in.getText(id);
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    TextIndex records = new TextIndex();
    TextList ids = new TextList();
    IntArrayList recordOfRow = new IntArrayList();
    Packer packed = new Packer();
    Bytes view = new Bytes();
    Bytes values = new Bytes();
    try (Shuffle out = task.spool(FILE, Layout.ONE_BUCKET)) {
      while (buckets.next()) {
        for (CleanRow row = new CleanRow(buckets); row.next(); ) {
          recordOfRow.add(records.add(row.values));
          ids.add(row.id);
        }
        IntLists rows = IntLists.positions(records.size(), recordOfRow);
        for (int record : records.inHashOrder()) {
          packed.clear();
          int copies = 0;
          for (int row : ids.sortedDistinct(rows.copy(record))) {
            StoredRecord.Id.send(packed, ids.get(row, view));
            copies++;
          }
          StoredRecord.send(out, records.get(record, values), copies, packed.packed(view));
        }
        records.clear();
        ids.clear();
        recordOfRow.clear();
      }
      task.counts().add(PART_SIZE + task.index(), out.records());
    }
  }
}
