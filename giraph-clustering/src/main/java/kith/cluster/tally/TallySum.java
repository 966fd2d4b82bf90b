package kith.cluster.tally;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Scratch space for a weighted sum of cells: what each label weighs for one customer or node.
 *
 * <p>Of wide cells it lists only the leaders, so a listed figure is then no weight but a bound,
 * once {@link #slack} is added. The exact weight of any label can be asked for.
 */
public final class TallySum {
  private final Tallies tallies;
  private final LabelScores listed = new LabelScores();

  /** The part of the listed figures that comes from wide cells. */
  private final LabelScores ofLeaders = new LabelScores();

  private final IntArrayList wideCells = new IntArrayList();
  private final LongArrayList wideWeights = new LongArrayList();
  private long slack;

  public TallySum(Tallies tallies) {
    this.tallies = tallies;
  }

  public void clear() {
    listed.clear();
    ofLeaders.clear();
    wideCells.clear();
    wideWeights.clear();
    slack = 0;
  }

  /** With {@code whole}, even a wide cell lists all its labels. */
  public void add(int number, long weight, boolean whole) {
    if (weight == 0) {
      return;
    }
    int cell = tallies.placeOf(number);
    if (whole || !tallies.isWide(cell)) {
      tallies.addTo(listed, cell, weight);
      return;
    }
    wideCells.add(cell);
    wideWeights.add(weight);
    if (weight > 0) {
      Tallies.Leaders leaders = tallies.leaders(cell);
      slack = LongMath.saturatedAdd(slack, weight * leaders.mostOfTheRest());
      for (int i = 0; i < leaders.labels().length; i++) {
        // One more than is needed, so that leaders stand out where all counts are equal.
        long more = weight * (leaders.counts()[i] - leaders.mostOfTheRest()) + 1;
        listed.add(leaders.labels()[i], more);
        ofLeaders.add(leaders.labels()[i], more);
      }
    }
  }

  /**
   * Adds the cells {@code first + numbers[i]} at one weight. All cells between them must be tallied
   * too.
   */
  void addAll(int first, int[] numbers, int from, int to, long weight, boolean whole) {
    int offset = tallies.placeOf(first + numbers[from]) - numbers[from];
    for (int i = from;
        weight != 0 && (i = tallies.addWhileSole(listed, numbers, i, to, offset, weight)) < to;
        i++) {
      add(first + numbers[i], weight, whole);
    }
  }

  public LabelScores listed() {
    return listed;
  }

  /** Whether the listed figures are the weights, of all labels. */
  public boolean isWhole() {
    return wideCells.isEmpty();
  }

  /** The most by which any label's weight passes its listed figure, or 0 if it has none. */
  public long slack() {
    return slack;
  }

  public long weightOf(int label) {
    long sum = listed.get(label);
    if (!isWhole()) {
      sum -= ofLeaders.get(label);
      for (int i = 0; i < wideCells.size(); i++) {
        sum += wideWeights.getLong(i) * tallies.count(wideCells.getInt(i), label);
      }
    }
    return sum;
  }
}
