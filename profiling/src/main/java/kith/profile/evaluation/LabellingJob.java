package kith.profile.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.BitSet;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.storage.CsvOutput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * Brings each customer's communities together with those that a truth, or another run, gives it. A
 * customer of whom that says nothing is neither right nor wrong, and is left out.
 */
record LabellingJob(Layout next) implements Reduction {
  static final String OUTPUT = "labelled";

  // Its counts: the customers who are compared, those in several communities of either cover, and
  // the truth's rows.
  static final String CUSTOMERS = "customers";
  static final String OVERLAPPING = "overlapping";
  static final String ROWS = "rows";
  static final String UNKNOWN = "rows/unknown";
  static final String UNLABELLED = "rows/unlabelled";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(OUTPUT, next)) {
      while (buckets.next()) {
        Bucket bucket = new Bucket(task.counts());
        bucket.readRuns(buckets);
        bucket.readTruth(buckets);
        bucket.send(out);
      }
    }
  }

  private static final class Bucket {
    private final Counts counts;
    private final TextIndex ids = new TextIndex();
    private final IntLists.Builder found = new IntLists.Builder();
    private final BitSet labelled = new BitSet();

    // Each label of the other cover, and whose it is.
    private final TextList labels = new TextList();
    private final IntArrayList owners = new IntArrayList();

    private final Packer number = new Packer();
    private final Bytes view = new Bytes();

    Bucket(Counts counts) {
      this.counts = counts;
    }

    private Bytes asLabel(int community) {
      return number.clear().putSmall(community).packed(view);
    }

    void readRuns(Buckets buckets) {
      for (ById.Placed own = new ById.Placed(buckets, ById.Tag.CUSTOMER); own.next(); ) {
        ids.add(own.id);
        found.addList(IntArrayList.wrap(own.communities));
      }
      for (ById.Placed other = new ById.Placed(buckets, ById.Tag.CUSTOMER_OF_OTHER_RUN);
          other.next(); ) {
        int customer = ids.find(other.id);
        if (customer != TextIndex.ABSENT) {
          labelled.set(customer);
          for (int community : other.communities) {
            labels.add(asLabel(community));
            owners.add(customer);
          }
        }
      }
    }

    void readTruth(Buckets buckets) {
      long rows = 0;
      for (ById.TruthLine line = new ById.TruthLine(buckets); line.next(); ) {
        int customer = ids.find(line.customer);
        customer =
            customer != TextIndex.ABSENT ? customer : ids.find(CsvOutput.unguarded(line.customer));
        if (customer == TextIndex.ABSENT && line.mayBeHeader) {
          continue;
        }
        rows++;
        if (customer == TextIndex.ABSENT) {
          counts.add(UNKNOWN, 1);
        } else if (line.community.length() == 0) {
          counts.add(UNLABELLED, 1);
        } else {
          labelled.set(customer);
          labels.add(line.community);
          owners.add(customer);
        }
      }
      counts.add(ROWS, rows);
    }

    void send(Shuffle out) throws IOException {
      IntLists communities = found.build();
      IntLists labelsOf = IntLists.positions(ids.size(), owners);
      TextList ours = new TextList();
      TextList theirs = new TextList();
      for (int customer = labelled.nextSetBit(0);
          customer >= 0;
          customer = labelled.nextSetBit(customer + 1)) {
        ours.clear();
        theirs.clear();
        for (int community : communities.copy(customer)) {
          ours.add(asLabel(community));
        }
        for (int label : labels.sortedDistinct(labelsOf.copy(customer))) {
          theirs.add(labels.get(label, view));
        }
        AgreementJobs.Labelled.send(out, AgreementJobs.Side.FOUND, ours, theirs);
        AgreementJobs.Labelled.send(out, AgreementJobs.Side.TRUTH, theirs, ours);
        if (ours.size() > 1 || theirs.size() > 1) {
          counts.add(OVERLAPPING, 1);
        }
      }
      counts.add(CUSTOMERS, labelled.cardinality());
    }
  }
}
