package kith.profile.measures;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.math.IntMath;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.storage.Serialized;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.centrality.Centralities;
import kith.profile.centrality.Measures;
import kith.profile.gather.Community;
import org.apache.hadoop.fs.Path;

/**
 * Job 2: measures the large communities. Mappers compute their pieces side by side, and a reducer
 * gets each community's pieces in order, one to a bucket, and puts them together.
 *
 * @param folder where {@link MeasureJob} left the communities
 * @param slots the buckets for each community
 * @param firstPart the number of this job's first Avro file
 */
public record SpreadJob(
    String folder,
    ImmutableList<MeasureJob.Large> large,
    ProfilePlan plan,
    int slots,
    int reducers,
    int firstPart)
    implements Reduction {
  /** Steps that take about as long as reading one byte of a table, which is how tasks are sized. */
  private static final double STEPS_PER_BYTE = 20;

  public static JobOutput run(
      Jobs jobs, JobOutput measured, List<MeasureJob.Large> large, ProfilePlan plan, int firstPart)
      throws IOException {
    int tasks = jobs.tasksFor(bytesFor(large.stream().mapToDouble(MeasureJob.Large::work).sum()));
    int slots = large.stream().mapToInt(MeasureJob.Large::pieces).max().orElseThrow();
    SpreadJob job =
        new SpreadJob(
            measured.folder(),
            ImmutableList.copyOf(large),
            plan,
            slots,
            Math.min(tasks, large.size()),
            firstPart);
    List<Source> sources = new ArrayList<>();
    for (int index = 0; index < large.size(); index++) {
      int helpers =
          Math.min(jobs.tasksFor(bytesFor(large.get(index).work())), large.get(index).pieces());
      for (int helper = 0; helper < helpers; helper++) {
        sources.add(new Pieces(job, index, helper, helpers));
      }
    }
    return jobs.shuffle("measuring large communities", sources, job.layout(), job);
  }

  private static long bytesFor(double work) {
    return (long) (work / STEPS_PER_BYTE);
  }

  private Layout layout() {
    return new Layout(reducers, IntMath.divide(large.size(), reducers, RoundingMode.UP) * slots);
  }

  private int firstBucket(int index) {
    return index % reducers * layout().bucketsPerReducer() + index / reducers * slots;
  }

  private Centralities centralities(Task task, int index) throws IOException {
    return Serialized.read(
        task.conf(), new Path(folder, large.get(index).centralitiesFile()), Centralities.class);
  }

  /** Every {@code stride}-th piece of one community. */
  private record Pieces(SpreadJob job, int index, int first, int stride) implements Source {
    @Override
    public long bytes() {
      return bytesFor(job.large.get(index).work() / stride);
    }

    @Override
    public long outputBytes() {
      return (long) Double.BYTES
          * job.large.get(index).size()
          * job.large.get(index).pieces()
          / stride;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Centralities centralities = job.centralities(task, index);
      for (int piece = first; piece < centralities.pieces(); piece += stride) {
        PieceValues.send(out, job.firstBucket(index) + piece, centralities.compute(piece));
        out.flush();
      }
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (ProfileWriter out = new ProfileWriter(task, plan, firstPart + task.index())) {
      for (int index = task.index(); index < large.size(); index += reducers) {
        Measures measures = centralities(task, index).combine(piece -> next(buckets));
        Path community = new Path(folder, large.get(index).communityFile());
        out.write(Serialized.read(task.conf(), community, Community.class), measures);
      }
    }
  }

  private static double[] next(Buckets buckets) {
    checkState(buckets.next(), "a piece is missing");
    PieceValues piece = new PieceValues(buckets);
    checkState(piece.next() && !piece.next(), "a piece must arrive once");
    return piece.values;
  }

  /** What one piece computed. It is one record, because a bucket's blocks arrive in any order. */
  private static final class PieceValues extends WireRecord {
    double[] values = {};

    PieceValues(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int bucket, double[] values) throws IOException {
      Packer record = out.to(bucket, OnlyTag.RECORD).putSmall(values.length);
      Arrays.stream(values).forEach(record::putDouble);
    }

    @Override
    protected void read(Unpacker in) {
      values = new double[in.getSmall()];
      Arrays.setAll(values, unused -> in.getDouble());
    }
  }
}
