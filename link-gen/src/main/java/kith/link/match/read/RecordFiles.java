package kith.link.match.read;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Fillers;
import kith.link.match.compare.Value;
import kith.link.match.model.RecordSample;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Spool;
import org.apache.hadoop.conf.Configuration;

/**
 * The distinct records of a table. A reducer that has a part's numbers reads its file alongside the
 * shuffle, so a record is shuffled only when it is needed elsewhere.
 *
 * @param layout has a reducer for each part
 * @param sampled how many of the first records are the sample
 * @param fillers these are decoded as missing
 */
public record RecordFiles(
    ImmutableList<Spool> files,
    Parts parts,
    Layout layout,
    int fields,
    int sampled,
    Fillers fillers)
    implements Serializable {
  public static RecordFiles of(Configuration conf, JobOutput job, Layout layout, int fields)
      throws IOException {
    Parts parts =
        new Parts(
            IntStream.range(0, layout.reducers())
                .mapToObj(
                    part -> Math.toIntExact(job.counts().get(DistinctRecordsJob.PART_SIZE + part)))
                .toList());
    return new RecordFiles(
        job.spools(conf, DistinctRecordsJob.FILE),
        parts,
        layout,
        fields,
        RecordSample.sizeFor(parts.customers()),
        Fillers.NONE);
  }

  public RecordFiles without(Fillers found) {
    return new RecordFiles(files, parts, layout, fields, sampled, found);
  }

  public List<CleanRecord> readSample(Configuration conf) throws IOException {
    List<CleanRecord> first = new ArrayList<>();
    for (int part = 0; first.size() < sampled; part++) {
      try (Cursor cursor = open(conf, part)) {
        while (first.size() < Math.min(sampled, parts.start(part + 1))) {
          StoredRecord record = cursor.seek(first.size());
          first.add(decode(first.size(), record.values, record.copies));
        }
      }
    }
    return first;
  }

  public int count() {
    return parts.customers();
  }

  public Cursor open(Configuration conf, int part) throws IOException {
    return new Cursor(files.get(part).open(conf), parts.start(part));
  }

  /** Reads one part's records by rising number. */
  public static final class Cursor implements Closeable {
    private final Spool.Reader in;
    private final StoredRecord record;
    private int number;

    private Cursor(Spool.Reader in, int first) {
      this.in = in;
      record = new StoredRecord(in.asOneBucket());
      number = first - 1;
    }

    /** Moves on to a record, which is valid until the next move. */
    public StoredRecord seek(int wanted) {
      for (; number < wanted; number++) {
        checkState(record.next(), "a file of records is cut short");
      }
      return record;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  /** {@code values} are those of a {@link StoredRecord}. */
  public CleanRecord decode(int number, Bytes values, int copies) {
    byte[] text = values.array();
    Value[] decoded = new Value[fields];
    for (int field = 0, start = values.offset(), end = start;
        field < fields;
        field++, start = ++end) {
      while (text[end] != StoredRecord.SEPARATOR) {
        end++;
      }
      decoded[field] = fillers.unlessFiller(field, Value.of(text, start, end));
    }
    return new CleanRecord(decoded, copies, number < sampled);
  }

  public static boolean hasCode(Bytes values) {
    return values.at(values.length() - 1) != StoredRecord.SEPARATOR;
  }

  /** The {@link PersonKey} of a record's person code; empty if it has none. */
  public String codeOf(Bytes values) {
    return hasCode(values)
        ? Splitter.on(StoredRecord.SEPARATOR)
            .limit(fields + 1)
            .splitToList(values.toString())
            .get(fields)
        : "";
  }
}
