package kith.cluster.giraph;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import kith.cluster.earlier.EarlierCommunities;
import kith.cluster.engine.Aggregate;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Message;
import kith.cluster.engine.Phase;
import kith.cluster.engine.WorkerGraph;
import kith.core.avro.Membership;
import kith.core.avro.Strength;
import kith.core.network.SizeCount;
import kith.core.stage.Communities;
import kith.core.storage.Serialized;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.giraph.graph.BasicComputation;
import org.apache.giraph.graph.Vertex;
import org.apache.giraph.worker.DefaultWorkerContext;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * The vertex program. A vertex is one slice of the network, and its value is that slice's phase.
 */
public final class SliceComputation
    extends BasicComputation<IntWritable, SliceComputation.State, NullWritable, MessageWritable> {
  public static final String OUTCOME = "outcome";

  /** What a slice tells the driver. */
  public record Outcome(
      ImmutableList<SizeCount> sizes,
      Memberships.@Nullable Choice choice,
      long members,
      long edgeEnds,
      long supersteps,
      long messages,
      long messageBytes,
      long operations)
      implements Serializable {}

  public static void configure(Job job, ClusterPlan plan) throws IOException {
    Configuration conf = job.getConfiguration();
    plan.addTo(job);
    GiraphConstants.COMPUTATION_CLASS.set(conf, SliceComputation.class);
    GiraphConstants.WORKER_CONTEXT_CLASS.set(conf, Worker.class);
    GiraphConstants.MASTER_COMPUTE_CLASS.set(conf, SliceMaster.class);
  }

  @Override
  public void compute(
      Vertex<IntWritable, State, NullWritable> vertex, Iterable<MessageWritable> messages)
      throws IOException {
    Worker worker = getWorkerContext();
    WorkerGraph graph = requireNonNull(worker.graph);
    State state = vertex.getValue();
    int part = vertex.getId().get();
    List<Message> inbox = new ArrayList<>();
    messages.forEach(message -> inbox.add(message.message()));
    SliceMaster.AggregateWritable heard = getBroadcast(SliceMaster.TO_SLICES);
    Mailbox mail = new Mailbox(part, graph.parts().count(), inbox, heard.aggregate);

    Phase<Memberships> phase =
        state.phase != null ? state.phase : requireNonNull(worker.plan).algorithm().program(part);
    state.phase = phase.step(graph, mail);
    state.operations += mail.operations();
    Aggregate sent =
        mail.dispatch((slice, message) -> {
          sendMessage(new IntWritable(slice), new MessageWritable(message));
          state.messages++;
          state.messageBytes += message.records().length;
        });
    reduce(SliceMaster.FROM_SLICES, sent);

    if (state.phase instanceof Phase.Done<Memberships> done) {
      Memberships result = done.result();
      write(
          part,
          result,
          new Outcome(
              result.sizes(),
              result.choice(),
              result.members(),
              result.edgeEnds(),
              getSuperstep() + 1,
              state.messages,
              state.messageBytes,
              state.operations));
      state.phase =
          null; // Giraph never lets go of its vertices, and this JVM may go on to profile.
      vertex.voteToHalt();
    }
  }

  private void write(int part, Memberships result, Outcome outcome) throws IOException {
    Assignments communities = result.communities();
    Task task = new Task(getContext());
    Membership membership = new Membership();
    try (DataFileWriter<Membership> file = task.avro(Communities.MEMBERSHIPS, part, membership)) {
      for (int i = 0; i < communities.size(); i++) {
        membership.setCustomer(communities.customer(i));
        membership.setCommunity(communities.label(i));
        file.append(membership);
      }
    }
    Memberships.Strengths strengths = result.strengths();
    if (strengths != null) {
      Strength strength = new Strength();
      try (DataFileWriter<Strength> file = task.avro(Communities.STRENGTHS, part, strength)) {
        for (int i = 0; i < strengths.identities().length; i++) {
          strength.setIdentity(strengths.identities()[i]);
          strength.setStrength(strengths.values()[i]);
          file.append(strength);
        }
      }
    }
    task.count("Memberships written", communities.size());
    task.note(OUTCOME + "-" + part, outcome);
  }

  /** A vertex's value. It is written only to checkpoints. */
  public static final class State implements Writable {
    private @Nullable Phase<Memberships> phase;
    private long messages;
    private long messageBytes;
    private long operations;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(messages);
      out.writeLong(messageBytes);
      out.writeLong(operations);
      out.writeBoolean(phase != null);
      if (phase != null) {
        new BytesWritable(Serialized.toBytes(phase)).write(out);
      }
    }

    @Override
    @SuppressWarnings("unchecked") // write() stored an object of this type.
    public void readFields(DataInput in) throws IOException {
      messages = in.readLong();
      messageBytes = in.readLong();
      operations = in.readLong();
      phase = null;
      if (in.readBoolean()) {
        BytesWritable bytes = new BytesWritable();
        bytes.readFields(in);
        phase = Serialized.fromBytes(bytes.getBytes(), Phase.class);
      }
    }
  }

  /** Loads what the slices of one worker share. */
  public static final class Worker extends DefaultWorkerContext {
    private @Nullable ClusterPlan plan;
    private @Nullable WorkerGraph graph;

    @Override
    public void preApplication() {
      Configuration conf = getContext().getConfiguration();
      try {
        plan = ClusterPlan.of(conf);
        EarlierCommunities earlier = plan.earlier();
        graph =
            WorkerGraph.load(
                plan.network().reader(conf),
                plan.minProbability(),
                earlier == null ? null : earlier.reader(conf));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void postApplication() {
      graph = null;
    }
  }
}
