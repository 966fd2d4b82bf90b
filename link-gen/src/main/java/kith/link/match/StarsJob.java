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
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.graph.Vertex;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/** The first round of clustering: makes a {@link Star} of each record that has pairs or copies. */
record StarsJob(RecordFiles records, ConnectedSets sets) implements Reduction {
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
    try (ConnectedSets.Sorter sorter = sets.new Sorter(task);
        RecordFiles.Cursor cursor = records.open(task.conf(), task.index())) {
      records
          .layout()
          .forEachRange(
              buckets,
              records.parts(),
              task.index(),
              (first, end) -> sorter.take(stars(buckets, cursor, first, end)));
    }
  }

  private static List<Vertex> stars(
      Buckets buckets, RecordFiles.Cursor cursor, int first, int end) {
    Int2ObjectOpenHashMap<List<Star.Ray>> rays = new Int2ObjectOpenHashMap<>();
    for (ScoredPair pair = new ScoredPair(buckets); pair.next(); ) {
      rays.computeIfAbsent(pair.record, unused -> new ArrayList<>(2))
          .add(new Star.Ray(pair.other, pair.probability, pair.evidence.detach()));
    }
    List<Vertex> stars = new ArrayList<>();
    for (int number = first; number < end; number++) {
      StoredRecord record = cursor.seek(number);
      if (record.copies > 1 || rays.containsKey(number)) {
        stars.add(
            new Star(
                    number,
                    record.values,
                    record.copies,
                    record.ids,
                    rays.getOrDefault(number, List.of()))
                .toVertex());
      }
    }
    return stars;
  }
}
