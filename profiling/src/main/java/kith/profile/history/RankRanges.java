package kith.profile.history;

import java.io.Serializable;
import kith.mapreduce.block.Layout;

/** Cuts the ranks of {@code count} communities into equal ranges, one for each reducer. */
record RankRanges(int count, int reducers) implements Serializable {
  Layout layout() {
    return new Layout(reducers, 1);
  }

  int width() {
    return count / reducers + 1;
  }

  int reducerOf(int rank) {
    return (rank - 1) / width();
  }

  int first(int reducer) {
    return (int) Math.min(count, (long) reducer * width()) + 1;
  }

  int size(int reducer) {
    return first(reducer + 1) - first(reducer);
  }
}
