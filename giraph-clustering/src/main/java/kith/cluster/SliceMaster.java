package kith.cluster;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.cluster.bsp.Master;
import kith.cluster.bsp.Post;
import org.apache.giraph.master.DefaultMasterCompute;
import org.apache.giraph.reducers.ReduceOperation;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Runs an algorithm's {@link Master} as Giraph's master computation. */
public final class SliceMaster extends DefaultMasterCompute {
  static final String REPORTS = "reports";
  static final String ANSWER = "answer";

  private @Nullable Master master;

  @Override
  public void compute() {
    if (master == null) {
      master = requireNonNull(SliceComputation.plan(getConf()).algorithm().master());
    }
    Reports reports = getSuperstep() == 0 ? null : getReduced(REPORTS);
    int[] answer =
        reports == null || reports.all.isEmpty() ? new int[0] : master.answer(reports.all);
    broadcast(ANSWER, new LetterWritable(new Post.Letter(0, 0, answer)));
    registerReducer(REPORTS, new Gather());
  }

  /** The reports of some slices. */
  public static final class Reports implements Writable {
    final List<int[]> all = new ArrayList<>();

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(all.size());
      for (int[] report : all) {
        new LetterWritable(new Post.Letter(0, 0, report)).write(out);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      all.clear();
      for (int left = in.readInt(); left > 0; left--) {
        LetterWritable report = new LetterWritable();
        report.readFields(in);
        all.add(report.letter().records());
      }
    }
  }

  /** Puts reports together. */
  public static final class Gather implements ReduceOperation<int[], Reports> {
    @Override
    public Reports createInitialValue() {
      return new Reports();
    }

    @Override
    public Reports reduce(Reports reports, int[] report) {
      reports.all.add(report);
      return reports;
    }

    @Override
    public Reports reduceMerge(Reports reports, Reports more) {
      reports.all.addAll(more.all);
      return reports;
    }

    @Override
    public void write(DataOutput out) {}

    @Override
    public void readFields(DataInput in) {}
  }
}
