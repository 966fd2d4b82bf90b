package kith.mapreduce.sort;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntIterator;
import it.unimi.dsi.fastutil.ints.IntIterators;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.core.storage.Serialized;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import org.apache.hadoop.fs.Path;

/**
 * Sorts the records of earlier jobs so that each reducer gets one range of them, and knows how many
 * come before it. The ranges are cut from a sample, as in TeraSort (O'Malley, 2008).
 */
public final class TotalOrder {
  private static final String UNSORTED = "unsorted";
  private static final String SAMPLE = "sort-sample";

  /** Each task samples from half as many keys to so many. */
  private static final int SAMPLED = 512;

  private enum Tag {
    EARLIER,
    RECORD
  }

  private TotalOrder() {}

  /** What the reducers do with the sorted records. */
  public interface Handler extends Serializable {
    /** {@code before} is how many records the earlier reducers have. */
    Sink open(Task task, long before) throws IOException;
  }

  /** Takes one reducer's records, in order. */
  public interface Sink extends Closeable {
    void take(Unpacker record) throws IOException;
  }

  /** Each key stands for {@code stride} records. */
  private record Sample(TextList keys, long stride) implements Serializable {}

  /** Collects one task's records. */
  public static final class Input implements Closeable {
    private final Task task;
    private final String suffix;
    private final Shuffle spool;
    private TextList keys = new TextList();
    private long stride = 1;

    /** {@code number} tells apart several inputs of one task. */
    public Input(Task task, int number) throws IOException {
      this.task = task;
      suffix = "-" + number;
      spool = task.spool(UNSORTED + suffix, Layout.ONE_BUCKET);
    }

    /** No two keys may be equal, unless their records are. */
    public void add(Bytes key, Packer record) throws IOException {
      if (spool.records() % stride == 0) {
        keys.add(key);
      }
      Keyed.send(spool, 0, key, record.packed(new Bytes()));
      if (keys.size() == SAMPLED) {
        TextList half = new TextList();
        for (int i = 0; i < SAMPLED; i += 2) {
          half.add(keys.get(i, new Bytes()));
        }
        keys = half;
        stride *= 2;
      }
    }

    @Override
    public void close() throws IOException {
      try (spool) {
        task.note(SAMPLE + suffix, new Sample(keys, stride));
      }
    }
  }

  /** Sorts all that these jobs gave to an {@link Input}. */
  public static JobOutput run(Jobs jobs, String name, List<JobOutput> producers, Handler handler)
      throws IOException {
    List<Spool> spools = JobOutput.spools(jobs.conf(), producers, UNSORTED);
    Layout layout = jobs.layoutFor(Source.bytesOf(spools));
    List<Sample> samples = new ArrayList<>();
    for (JobOutput producer : producers) {
      samples.addAll(producer.notes(jobs.conf(), SAMPLE, Sample.class));
    }
    Path cuts = jobs.newScratchPath();
    Serialized.write(jobs.conf(), cuts, cut(samples, layout.buckets()));
    return jobs.shuffle(
        name,
        spools.stream().map(spool -> new Dealing(spool, cuts.toString())).toList(),
        layout,
        new Sorting(handler));
  }

  /** The first key of each bucket but the first. */
  private static TextList cut(List<Sample> samples, int buckets) {
    TextList keys = new TextList();
    LongArrayList weights = new LongArrayList();
    for (Sample sample : samples) {
      for (int i = 0; i < sample.keys.size(); i++) {
        keys.add(sample.keys.get(i, new Bytes()));
        weights.add(sample.stride);
      }
    }
    double perBucket = (double) weights.longStream().sum() / buckets;
    TextList cuts = new TextList();
    long passed = 0;
    for (int key : inOrder(keys)) {
      while (cuts.size() + 1 < buckets && passed >= (cuts.size() + 1) * perBucket) {
        cuts.add(keys.get(key, new Bytes()));
      }
      passed += weights.getLong(key);
    }
    return cuts;
  }

  private static int[] inOrder(TextList keys) {
    int[] order = IntStream.range(0, keys.size()).toArray();
    IntArrays.quickSort(order, keys::compare);
    return order;
  }

  private record Dealing(Spool spool, String cutsFile) implements Source {
    @Override
    public long bytes() {
      return spool.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      TextList cuts = Serialized.read(task.conf(), new Path(cutsFile), TextList.class);
      Layout layout = out.layout();
      long[] dealt = new long[layout.reducers()];
      Bytes cut = new Bytes();
      try (Spool.Reader in = spool.open(task.conf())) {
        for (Keyed record = new Keyed(in.asOneBucket()); record.next(); ) {
          int low = 0;
          for (int high = cuts.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (cuts.get(middle, cut).compare(record.key) <= 0) {
              low = middle + 1;
            } else {
              high = middle;
            }
          }
          Keyed.send(out, low, record.key, record.value);
          dealt[low / layout.bucketsPerReducer()]++;
        }
      }
      long before = 0;
      for (int reducer = 0; reducer < dealt.length; before += dealt[reducer++]) {
        Earlier.send(out, reducer, before);
      }
    }
  }

  private record Sorting(Handler handler) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      boolean more = buckets.next();
      long before = 0;
      for (Earlier earlier = new Earlier(buckets); more && earlier.next(); ) {
        before += earlier.records;
      }
      try (Sink sink = handler.open(task, before)) {
        for (; more; more = buckets.next()) {
          TextList keys = new TextList();
          TextList values = new TextList();
          for (Keyed record = new Keyed(buckets); record.next(); ) {
            keys.add(record.key);
            values.add(record.value);
          }
          IntIterator order = IntIterators.wrap(inOrder(keys));
          Unpacker sorted =
              new Unpacker(view -> {
                boolean any = order.hasNext();
                if (any) {
                  values.get(order.nextInt(), view);
                }
                return any;
              });
          while (sorted.hasNext()) {
            sink.take(sorted);
          }
        }
      }
    }
  }

  private static final class Keyed extends WireRecord {
    final Bytes key = new Bytes();
    final Bytes value = new Bytes();

    Keyed(Buckets buckets) {
      super(buckets.records(Tag.RECORD));
    }

    static void send(Shuffle out, int bucket, Bytes key, Bytes value) throws IOException {
      out.to(bucket, Tag.RECORD).putText(key).putText(value);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(key);
      in.getText(value);
    }
  }

  /** How many records one mapper sent to the reducers before this one. */
  private static final class Earlier extends WireRecord {
    long records;

    Earlier(Buckets buckets) {
      super(buckets.records(Tag.EARLIER));
    }

    static void send(Shuffle out, int reducer, long records) throws IOException {
      out.to(reducer * out.layout().bucketsPerReducer(), Tag.EARLIER).putLong(records);
    }

    @Override
    protected void read(Unpacker in) {
      records = in.getLong();
    }
  }
}
