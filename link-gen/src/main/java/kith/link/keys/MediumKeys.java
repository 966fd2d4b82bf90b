package kith.link.keys;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import kith.link.edges.EdgesInput;
import kith.link.edges.FoundKey;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/**
 * The keys of medium {@link KeySizes size}. They wait in a spool until all are counted, and the
 * next job's mappers send them on.
 */
public final class MediumKeys implements Closeable {
  private static final String SPOOL = "medium-keys";
  private static final String KEYS = "medium/keys/";
  private static final String HOLDINGS = "medium/holdings";
  private static final String PAIRS = "medium/pairs";

  private final Task task;
  private final Shuffle spool;
  private long holdings;
  private long pairs;

  MediumKeys(Task task) throws IOException {
    this.task = task;
    this.spool = task.spool(SPOOL, Layout.ONE_BUCKET);
  }

  void add(FoundKey key, double probability, IntList holders) throws IOException {
    Stored.send(spool, key, probability, holders);
    holdings += holders.size();
    pairs += (long) holders.size() * (holders.size() - 1) / 2;
  }

  @Override
  public void close() throws IOException {
    spool.close();
    task.counts().add(KEYS + task.index(), spool.records());
    task.counts().add(HOLDINGS, holdings);
    task.counts().add(PAIRS, pairs);
  }

  /**
   * What the next job is to read.
   *
   * @param bigKeys how many each finder of big keys has: first the reducers of {@link KeysJob}, and
   *     then these sources
   */
  public record Outcome(List<Source> sources, Parts bigKeys) {
    public boolean hasBigKeys() {
      return bigKeys.start(bigKeys.count()) > 0;
    }
  }

  public static Outcome of(Configuration conf, KeysJob job, JobOutput output) throws IOException {
    Counts counts = output.counts();
    boolean whole =
        KeySizes.keepsWhole(
            counts.get(PAIRS), counts.get(HOLDINGS), job.rules().rows().stream().sum());
    List<Integer> bigKeys = new ArrayList<>(FoundKey.counts(output, job.next().reducers()));
    List<Spool> spools = output.spools(conf, SPOOL);
    List<Source> sources = new ArrayList<>();
    for (int reducer = 0; reducer < spools.size(); reducer++) {
      int keys = (int) counts.get(KEYS + reducer);
      if (keys > 0 && whole) {
        sources.add(new AsBigKeys(spools.get(reducer), job.parts(), bigKeys.size()));
        bigKeys.add(keys);
      } else if (keys > 0) {
        sources.add(
            new AsPairs(
                spools.get(reducer),
                job.parts(),
                Stored.PAIR_BYTES * counts.get(PAIRS) / spools.size()));
      }
    }
    return new Outcome(sources, new Parts(bigKeys));
  }

  private record AsPairs(Spool spool, Parts parts, long bytes) implements Source {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      try (Spool.Reader in = spool.open(task.conf())) {
        for (Stored key = new Stored(in); key.next(); ) {
          EdgesInput.SmallPair.sendAll(
              out, parts, IntArrayList.wrap(key.holders), key.link, key.probability, key.label);
        }
      }
    }
  }

  private record AsBigKeys(Spool spool, Parts parts, int finder) implements Source {
    @Override
    public long bytes() {
      return 2 * spool.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      List<FoundKey> found = new ArrayList<>();
      try (Spool.Reader in = spool.open(task.conf())) {
        for (Stored key = new Stored(in); key.next(); ) {
          for (int holder : key.holders) {
            EdgesInput.BigKeyHolder.send(out, parts, holder, finder, found.size());
          }
          found.add(new FoundKey(key.link, key.worth, key.hash, key.label.toString()));
        }
      }
      FoundKey.report(task, finder, found);
    }
  }

  private static final class Stored extends WireRecord {
    /** About what one of its pairs takes in the shuffle. */
    static final int PAIR_BYTES = 40;

    int link;
    double worth;
    long hash;
    final Bytes label = new Bytes();
    double probability;
    int[] holders = {};

    Stored(Spool.Reader in) {
      super(in.asOneBucket().records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, FoundKey key, double probability, IntList holders)
        throws IOException {
      out.to(0, OnlyTag.RECORD)
          .putSmall(key.link())
          .putWeight(key.worth())
          .putLong(key.hash())
          .putText(Bytes.of(key.label()))
          .putWeight(probability)
          .putSmalls(holders.toIntArray());
    }

    @Override
    protected void read(Unpacker in) {
      link = in.getSmall();
      worth = in.getWeight();
      hash = in.getLong();
      in.getText(label);
      probability = in.getWeight();
      holders = in.getSmalls();
    }
  }
}
