package kith.link.match;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.network.Parts;
import kith.link.match.read.RecordFiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Takes each candidate pair once, however many rules found it, and sends one record to the other.
 */
record FetchJob(RecordFiles records) implements Reduction {
  static final String INPUT = "candidates";
  static final String PAIRS = "match/pairs";

  /** Two records to compare, by the first. */
  static final class Candidate extends WireRecord {
    int first;
    int second;

    Candidate(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Parts parts, int first, int second) throws IOException {
      out.by(parts, first, OnlyTag.RECORD).putInt(second);
    }

    @Override
    protected void read(Unpacker in) {
      first = in.getInt();
      second = in.getInt();
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    LongArrayList pairs = new LongArrayList();
    try (Shuffle out = task.spool(ScoringJob.INPUT, records.layout());
        RecordFiles.Cursor cursor = records.open(task.conf(), task.index())) {
      while (buckets.next()) {
        pairs.clear();
        for (Candidate pair = new Candidate(buckets); pair.next(); ) {
          pairs.add((long) pair.first << Integer.SIZE | pair.second);
        }
        long[] sorted = pairs.elements();
        LongArrays.radixSort(sorted, 0, pairs.size());
        for (int i = 0; i < pairs.size(); i++) {
          if (i == 0 || sorted[i] != sorted[i - 1]) {
            int first = (int) (sorted[i] >> Integer.SIZE);
            ScoringJob.Visitor.send(
                out, records.parts(), (int) sorted[i], first, cursor.seek(first).values);
          }
        }
      }
      task.counts().add(PAIRS, out.records());
    }
  }
}
