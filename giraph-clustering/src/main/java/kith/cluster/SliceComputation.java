package kith.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import kith.cluster.bsp.Algorithm;
import kith.cluster.bsp.Finished;
import kith.cluster.bsp.Loading;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.World;
import kith.core.avro.Edge;
import kith.core.avro.Membership;
import kith.core.job.Jobs;
import kith.core.job.Task;
import kith.core.network.Communities;
import kith.core.network.Network;
import kith.core.network.ValueSets;
import kith.core.storage.AvroFiles;
import kith.core.storage.Serialized;
import org.apache.avro.file.DataFileWriter;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.giraph.graph.BasicComputation;
import org.apache.giraph.graph.Vertex;
import org.apache.giraph.worker.DefaultWorkerContext;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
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
    extends BasicComputation<IntWritable, SliceComputation.State, NullWritable, LetterWritable> {
  static final String OUTCOME = "outcome";

  private static final String PLAN = "kith.cluster.plan";

  /** What a slice tells the driver. */
  record Outcome(
      ImmutableList<Communities.SizeCount> sizes,
      long members,
      long edgeEnds,
      long supersteps,
      long messages,
      long messageBytes,
      long operations)
      implements Serializable {}

  static void configure(Job job, ClusterPlan plan) throws IOException {
    Configuration conf = job.getConfiguration();
    Path file = new Path(Jobs.folderOf(job), "plan");
    Serialized.write(conf, file, plan);
    conf.set(PLAN, file.toString());
    GiraphConstants.COMPUTATION_CLASS.set(conf, SliceComputation.class);
    GiraphConstants.WORKER_CONTEXT_CLASS.set(conf, Worker.class);
    if (plan.algorithm().master() != null) {
      GiraphConstants.MASTER_COMPUTE_CLASS.set(conf, SliceMaster.class);
    }
  }

  static ClusterPlan plan(Configuration conf) {
    try {
      return Serialized.read(conf, new Path(conf.getRaw(PLAN)), ClusterPlan.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void compute(
      Vertex<IntWritable, State, NullWritable> vertex, Iterable<LetterWritable> messages)
      throws IOException {
    Worker worker = getWorkerContext();
    World world = requireNonNull(worker.world);
    State state = vertex.getValue();
    int part = vertex.getId().get();
    List<Post.Letter> inbox = new ArrayList<>();
    messages.forEach(message -> inbox.add(message.letter()));
    Algorithm algorithm = requireNonNull(worker.plan).algorithm();
    LetterWritable answer =
        algorithm.master() == null ? new LetterWritable() : getBroadcast(SliceMaster.ANSWER);
    Post post = new Post(world.parts().count(), inbox, answer.letter().records());
    Phase phase = state.phase != null ? state.phase : new Loading(algorithm, part);
    state.phase = phase.step(world, post);
    state.operations += post.operations();
    if (!post.toMaster().isEmpty()) {
      reduce(SliceMaster.REPORTS, post.toMaster().toIntArray());
    }
    post.dispatch(
        part,
        (slice, letter) -> {
          sendMessage(new IntWritable(slice), new LetterWritable(letter));
          state.messages++;
          state.messageBytes += (long) Integer.BYTES * letter.records().length;
        });
    if (state.phase instanceof Finished finished) {
      write(
          part,
          finished,
          new Outcome(
              finished.sizes(),
              finished.members(),
              finished.edgeEnds(),
              getSuperstep() + 1,
              state.messages,
              state.messageBytes,
              state.operations));
      state.phase =
          null; // Giraph never lets go of its vertices, and this JVM may go on to profile.
      vertex.voteToHalt();
    }
  }

  private void write(int part, Finished finished, Outcome outcome) throws IOException {
    Task task = new Task(getContext());
    Membership membership = new Membership();
    try (DataFileWriter<Membership> file = task.avro(Communities.MEMBERSHIPS, part, membership)) {
      for (int i = 0; i < finished.memberships().size(); i += 2) {
        membership.setCustomer(finished.memberships().getInt(i));
        membership.setCommunity(finished.memberships().getInt(i + 1));
        file.append(membership);
      }
    }
    task.note(OUTCOME + "-" + part, outcome);
  }

  /** A vertex's value. It is written only to checkpoints. */
  public static final class State implements Writable {
    private @Nullable Phase phase;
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
    private @Nullable World world;

    @Override
    public void preApplication() {
      Configuration conf = getContext().getConfiguration();
      try {
        plan = plan(conf);
        Network network = plan.network();
        world =
            new World(
                network.parts(),
                network.readGroups(conf),
                plan.minProbability(),
                new World.Reader() {
                  @Override
                  public int[] groupMembers(int part) throws IOException {
                    return network.readGroupMembers(conf, part);
                  }

                  @Override
                  public long[][] values(int part) throws IOException {
                    return ValueSets.read(conf, network, part);
                  }

                  @Override
                  public void edges(int part, AvroFiles.Visitor<Edge> visitor) throws IOException {
                    network.readEdges(conf, part, visitor);
                  }
                });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void postApplication() {
      world = null;
    }
  }
}
