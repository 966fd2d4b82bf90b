package kith.profile;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.math.IntMath;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.job.Buckets;
import kith.core.job.JobOutput;
import kith.core.job.Jobs;
import kith.core.job.Layout;
import kith.core.job.Packer;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import kith.core.job.Unpacker;
import kith.core.storage.Serialized;
import kith.profile.measure.Measuring;
import org.apache.hadoop.fs.Path;

/**
 * Job 2: measures the large communities. Mappers compute their pieces side by side, and a reducer
 * gets each community's pieces in order, one to a bucket, and puts them together.
 *
 * @param folder where {@link MeasureJob} left the communities
 * @param slots the buckets for each community
 * @param firstPart the number of this job's first Avro file
 */
record SpreadJob(
    String folder,
    ImmutableList<MeasureJob.Large> large,
    ProfilePlan plan,
    int slots,
    int reducers,
    int firstPart)
    implements Reduction {
  /** Steps that take about as long as reading one byte of a table, which is how tasks are sized. */
  private static final double STEPS_PER_BYTE = 20;

  static JobOutput run(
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

  private Community load(Task task, int index) throws IOException {
    return Serialized.read(
        task.conf(), new Path(folder, large.get(index).fileName()), Community.class);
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
      Measuring measuring = new Measuring(job.load(task, index).graph(), job.plan.limits());
      for (int piece = first; piece < measuring.pieces(); piece += stride) {
        double[] values = measuring.compute(piece, task::progress);
        // One record, because the shuffle keeps no order among the blocks of a bucket.
        Packer record = out.to(job.firstBucket(index) + piece, 0);
        Arrays.stream(values).forEach(record::putDouble);
        out.flush();
      }
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (ProfileWriter out = new ProfileWriter(task, plan, firstPart + task.index())) {
      for (int index = task.index(); index < large.size(); index += reducers) {
        Community community = load(task, index);
        out.write(
            community,
            new Measuring(community.graph(), plan.limits()).combine(piece -> next(buckets)));
      }
    }
  }

  private static double[] next(Buckets buckets) {
    DoubleArrayList values = new DoubleArrayList();
    try {
      checkState(buckets.next(), "a piece is missing");
      for (Unpacker in = buckets.records(0); in.hasNext(); ) {
        values.add(in.getDouble());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values.toDoubleArray();
  }
}
