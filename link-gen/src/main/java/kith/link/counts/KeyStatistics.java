package kith.link.counts;

import com.google.common.math.IntMath;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/** What each link's keys look like: how many, how large, and which were discounted or dropped. */
public final class KeyStatistics implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String NOTE = "statistics";
  private static final int LARGEST_KEPT = 10;
  private static final Comparator<LinkReport.Key> LARGEST_FIRST =
      Comparator.comparingInt(LinkReport.Key::holders)
          .reversed()
          .thenComparing(LinkReport.Key::label)
          .thenComparingDouble(LinkReport.Key::probability);

  private static final int SHARED = 0;
  private static final int PAIRS = 1;
  private static final int DISCOUNTED = 2;
  private static final int DROPPED = 3;

  /** From here on, keys by holders: 1, 2, 3 to 4, 5 to 8, and so on. */
  private static final int BY_SIZE = 4;

  private final long[][] counts;
  private final ArrayList<List<LinkReport.Key>> largest = new ArrayList<>();

  public KeyStatistics(int links) {
    counts = new long[links][BY_SIZE + Integer.SIZE];
    for (int link = 0; link < links; link++) {
      largest.add(new ArrayList<>());
    }
  }

  public void addUnshared(int link) {
    counts[link][BY_SIZE]++;
  }

  /** Adds two customers whom no key joins, such as a listed pair. */
  public void addPair(int link, double probability) {
    long[] own = counts[link];
    own[SHARED]++;
    own[BY_SIZE + 1]++;
    own[probability == 0 ? DROPPED : PAIRS]++;
  }

  /** Adds a key of two or more holders. Undiscounted, its probability would be {@code full}. */
  public void add(int link, String label, int holders, double probability, double full) {
    long[] own = counts[link];
    own[SHARED]++;
    own[BY_SIZE + IntMath.log2(holders, RoundingMode.CEILING)]++;
    if (probability == 0) {
      own[DROPPED]++;
    } else {
      own[PAIRS] += (long) holders * (holders - 1) / 2;
      own[DISCOUNTED] += probability < full ? 1 : 0;
    }
    List<LinkReport.Key> top = largest.get(link);
    if (top.size() < LARGEST_KEPT || holders >= top.get(LARGEST_KEPT - 1).holders()) {
      offer(link, new LinkReport.Key(label, holders, probability));
    }
  }

  private void offer(int link, LinkReport.Key key) {
    List<LinkReport.Key> top = largest.get(link);
    if (top.size() < LARGEST_KEPT || LARGEST_FIRST.compare(key, top.get(LARGEST_KEPT - 1)) < 0) {
      top.add(key);
      top.sort(LARGEST_FIRST);
      top.subList(Math.min(top.size(), LARGEST_KEPT), top.size()).clear();
    }
  }

  public void report(Task task) throws IOException {
    task.note(NOTE, this);
  }

  public void addFrom(Configuration conf, JobOutput job) throws IOException {
    for (KeyStatistics other : job.notes(conf, NOTE, KeyStatistics.class)) {
      for (int link = 0; link < counts.length; link++) {
        for (int i = 0; i < counts[link].length; i++) {
          counts[link][i] += other.counts[link][i];
        }
        for (LinkReport.Key key : other.largest.get(link)) {
          offer(link, key);
        }
      }
    }
  }

  public LinkReport.Keys of(int link) {
    long[] own = counts[link];
    int end = own.length;
    while (end > BY_SIZE && own[end - 1] == 0) {
      end--;
    }
    return new LinkReport.Keys(
        own[BY_SIZE] + own[SHARED],
        own[SHARED],
        own[PAIRS],
        own[DISCOUNTED],
        own[DROPPED],
        Longs.asList(Arrays.copyOfRange(own, BY_SIZE, end)),
        largest.get(link));
  }
}
