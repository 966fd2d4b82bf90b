package kith.link.persons;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersJob;
import kith.link.model.PersonKey;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import kith.table.value.Folding;

/**
 * Gives every record the key of its person, where not all have a person code: its own code, else
 * that of its match, else its id. {@link PersonsJob} then takes these keys for codes.
 *
 * @param next the layout of the jobs that follow
 */
public record AssignmentJob(Layout next) implements Reduction {
  public static final String INPUT = "unassigned";

  /** In the order in which a bucket's records are read. */
  public enum Tag {
    DECIMAL_ID,
    MATCH,
    RECORD
  }

  /** An id, and the {@link PersonKey} of those whom it matches. */
  public static final class Match extends WireRecord {
    final Bytes id = new Bytes();
    final Bytes person = new Bytes();

    Match(Buckets buckets) {
      super(buckets.records(Tag.MATCH));
    }

    public static void send(Shuffle out, Bytes id, Bytes person) throws IOException {
      out.by(id, Tag.MATCH).putText(person);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      in.getText(person);
    }
  }

  /** A row of the customer table. */
  public static final class CustomerRow extends WireRecord {
    final Bytes id = new Bytes();

    /** The {@link PersonKey} of its person code; empty if it has none. */
    final Bytes code = new Bytes();

    int day;

    CustomerRow(Buckets buckets) {
      super(buckets.records(Tag.RECORD));
    }

    public static void send(Shuffle out, Bytes id, Bytes code, int day) throws IOException {
      out.by(id, Tag.RECORD).putText(code).putInt(day);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      in.getText(code);
      day = in.getInt();
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(PersonsJob.INPUT, next);
        Shuffle decimals = task.spool(HoldersJob.INPUT, next)) {
      while (buckets.next()) {
        DecimalIds.forward(buckets, Tag.DECIMAL_ID, decimals);
        assign(buckets, out);
      }
    }
  }

  /** The rows of one id stay together, whatever each of them matches. */
  private static void assign(Buckets buckets, Shuffle out) throws IOException {
    TextIndex ids = new TextIndex();
    TextList keys = new TextList();
    Int2IntOpenHashMap keyOfId = new Int2IntOpenHashMap();
    Bytes id = new Bytes();
    Bytes key = new Bytes();
    for (Match match = new Match(buckets); match.next(); ) {
      keyOfId.mergeInt(
          ids.add(match.id), keys.add(match.person), (a, b) -> keys.compare(a, b) < 0 ? a : b);
    }
    IntArrayList uncoded = new IntArrayList();
    IntArrayList days = new IntArrayList();
    for (CustomerRow row = new CustomerRow(buckets); row.next(); ) {
      if (row.code.length() == 0) {
        uncoded.add(ids.add(row.id));
        days.add(row.day);
      } else {
        keyOfId.put(ids.add(row.id), keys.add(row.code));
        PersonsInput.CodedRecord.send(out, row.code, row.code, row.id, row.day);
      }
    }
    Folding folding = new Folding();
    for (int row = 0; row < uncoded.size(); row++) {
      ids.get(uncoded.getInt(row), id);
      int known = keyOfId.getOrDefault(uncoded.getInt(row), -1);
      Bytes person = known < 0 ? folding.tagged(PersonKey.OF_ID, id) : keys.get(known, key);
      PersonsInput.CodedRecord.send(out, person, person, id, days.getInt(row));
    }
  }
}
