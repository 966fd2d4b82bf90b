package kith.cluster.giraph;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import kith.cluster.engine.Aggregate;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Message;
import org.apache.giraph.master.DefaultMasterCompute;
import org.apache.giraph.reducers.ReduceOperation;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Giraph's master computation. It reduces the slices' {@link Aggregate}s, and broadcasts the
 * answer.
 */
public final class SliceMaster extends DefaultMasterCompute {
  static final String FROM_SLICES = "from-slices";
  static final String TO_SLICES = "to-slices";

  private @Nullable Algorithm algorithm;

  @Override
  public void compute() {
    algorithm = algorithm != null ? algorithm : ClusterPlan.of(getConf()).algorithm();
    AggregateWritable sent = getSuperstep() == 0 ? null : getReduced(FROM_SLICES);
    broadcast(
        TO_SLICES,
        new AggregateWritable(
            sent == null ? Aggregate.empty() : sent.aggregate.answer(algorithm.master())));
    registerReducer(FROM_SLICES, new Adding());
  }

  /** An {@link Aggregate} as Giraph sends it. */
  public static final class AggregateWritable implements Writable {
    Aggregate aggregate;

    public AggregateWritable() {
      this(Aggregate.empty());
    }

    AggregateWritable(Aggregate aggregate) {
      this.aggregate = aggregate;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(aggregate.sums().size());
      for (Map.Entry<String, Long> sum : aggregate.sums().entrySet()) {
        out.writeUTF(sum.getKey());
        out.writeLong(sum.getValue());
      }
      out.writeInt(aggregate.messages().size());
      for (Message message : aggregate.messages()) {
        new MessageWritable(message).write(out);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      aggregate = Aggregate.empty();
      for (int left = in.readInt(); left > 0; left--) {
        aggregate.sums().put(in.readUTF(), in.readLong());
      }
      for (int left = in.readInt(); left > 0; left--) {
        MessageWritable message = new MessageWritable();
        message.readFields(in);
        aggregate.messages().add(message.message());
      }
    }
  }

  /** Adds aggregates up. */
  public static final class Adding implements ReduceOperation<Aggregate, AggregateWritable> {
    @Override
    public AggregateWritable createInitialValue() {
      return new AggregateWritable();
    }

    @Override
    public AggregateWritable reduce(AggregateWritable sum, Aggregate more) {
      sum.aggregate.add(more);
      return sum;
    }

    @Override
    public AggregateWritable reduceMerge(AggregateWritable sum, AggregateWritable more) {
      return reduce(sum, more.aggregate);
    }

    @Override
    public void write(DataOutput out) {}

    @Override
    public void readFields(DataInput in) {}
  }
}
