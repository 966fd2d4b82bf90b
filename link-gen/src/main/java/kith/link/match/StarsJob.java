package kith.link.match;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import kith.link.match.read.RecordFiles;
import kith.link.match.read.StoredRecord;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/** The first round of clustering: makes a {@link Star} of each record that has pairs or copies. */
record StarsJob(ClusteringRound round) implements Reduction {
  static final String INPUT = "scored";

  /** A pair, as one of its records sees it. */
  static final class ScoredPair extends WireRecord {
    int record;
    int other;
    double probability;
    final Bytes evidence = new Bytes();

    ScoredPair(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(
        Shuffle out, Parts parts, int record, int other, double probability, Bytes evidence)
        throws IOException {
      out.by(parts, record, OnlyTag.RECORD).putInt(other).putDouble(probability).putText(evidence);
    }

    @Override
    protected void read(Unpacker in) {
      record = in.getInt();
      other = in.getInt();
      probability = in.getDouble();
      in.getText(evidence);
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    RecordFiles records = round.records();
    int width = records.layout().customersPerBucket(records.parts(), task.index());
    int end = records.parts().start(task.index() + 1);
    try (ClusteringRound.Sorter sorter = round.new Sorter(task);
        RecordFiles.Cursor cursor = records.open(task.conf(), task.index())) {
      boolean more = buckets.next();
      // A bucket without pairs may still have records with copies.
      for (int first = records.parts().start(task.index()); first < end; first += width) {
        Int2ObjectOpenHashMap<List<Star.Ray>> rays = new Int2ObjectOpenHashMap<>();
        if (more && records.layout().firstCustomer(records.parts(), buckets.number()) == first) {
          for (ScoredPair pair = new ScoredPair(buckets); pair.next(); ) {
            rays.computeIfAbsent(pair.record, unused -> new ArrayList<>(2))
                .add(new Star.Ray(pair.other, pair.probability, pair.evidence.detach()));
          }
          more = buckets.next();
        }
        List<Star> stars = new ArrayList<>();
        for (int number = first; number < Math.min(end, first + width); number++) {
          StoredRecord record = cursor.seek(number);
          if (record.copies > 1 || rays.containsKey(number)) {
            stars.add(
                new Star(
                    number,
                    record.values.detach(),
                    record.copies,
                    record.ids.detach(),
                    rays.getOrDefault(number, List.of())));
          }
        }
        sorter.take(stars);
      }
    }
  }
}
