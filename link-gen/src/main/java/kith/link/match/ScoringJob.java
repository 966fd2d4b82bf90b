package kith.link.match;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.core.network.Parts;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparison;
import kith.link.match.model.Agglomeration;
import kith.link.match.read.RecordFiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/** Compares each candidate pair, and tells both records of a pair that may be one person. */
record ScoringJob(RecordFiles records, Scoring scoring) implements Reduction {
  static final String INPUT = "visitors";

  /** A record's values, sent to another record to be compared with it. */
  static final class Visitor extends WireRecord {
    int host;
    int number;
    final Bytes values = new Bytes();

    Visitor(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Parts parts, int host, int number, Bytes values)
        throws IOException {
      out.by(parts, host, OnlyTag.RECORD).putInt(number).putText(values);
    }

    @Override
    protected void read(Unpacker in) {
      host = in.getInt();
      number = in.getInt();
      in.getText(values);
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Parts parts = records.parts();
    int width = records.layout().customersPerBucket(parts, task.index());
    IntArrayList hosts = new IntArrayList();
    IntArrayList numbers = new IntArrayList();
    TextList values = new TextList();
    Bytes view = new Bytes();
    try (Shuffle out = task.spool(StarsJob.INPUT, records.layout());
        RecordFiles.Cursor cursor = records.open(task.conf(), task.index())) {
      while (buckets.next()) {
        int first = records.layout().firstCustomer(parts, buckets.number());
        for (Visitor visitor = new Visitor(buckets); visitor.next(); ) {
          hosts.add(visitor.host - first);
          numbers.add(visitor.number);
          values.add(visitor.values);
        }
        IntLists visitors = IntLists.positions(width, hosts);
        for (int host = 0; host < width; host++) {
          CleanRecord own =
              visitors.size(host) == 0
                  ? null
                  : records.decode(first + host, cursor.seek(first + host).values, 1);
          for (int i = visitors.start(host); own != null && i < visitors.end(host); i++) {
            int number = numbers.getInt(visitors.at(i));
            CleanRecord other = records.decode(number, values.get(visitors.at(i), view), 1);
            score(out, number, first + host, scoring.comparer().compare(other, own));
          }
        }
        hosts.clear();
        numbers.clear();
        values.clear();
      }
    }
  }

  private void score(Shuffle out, int a, int b, Comparison pair) throws IOException {
    double probability = scoring.mixture().probability(pair);
    if (probability >= Agglomeration.LEAST_KEPT) {
      StarsJob.ScoredPair.send(
          out,
          records.parts(),
          a,
          b,
          probability,
          Bytes.of(Evidence.pack(pair, scoring.mixture())));
      StarsJob.ScoredPair.send(out, records.parts(), b, a, probability, new Bytes());
    }
  }
}
