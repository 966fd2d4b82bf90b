package kith.link;

import java.util.stream.IntStream;
import kith.core.job.Task;

/** Counts, in one task, the rows of the customer table or of one link, and those left out. */
final class RowCounts {
  /** Stands for the customer table where a link's number would stand. */
  static final int CUSTOMERS = -1;

  private final int owner;
  private final long[] leftOut = new long[LeftOut.values().length];
  private long rows;

  RowCounts(int owner) {
    this.owner = owner;
  }

  static RowCounts[] forLinks(int links) {
    return IntStream.range(0, links).mapToObj(RowCounts::new).toArray(RowCounts[]::new);
  }

  static String rowsName(int owner) {
    return "rows/" + owner;
  }

  static String leftOutPrefix(int owner) {
    return "left/" + owner + "/";
  }

  /** Stands for an attribute where a link's number would stand. */
  static int attribute(int number) {
    return CUSTOMERS - 1 - number;
  }

  void row() {
    rows++;
  }

  void addRows(long count) {
    rows += count;
  }

  void leaveOut(LeftOut reason) {
    leaveOut(reason, 1);
  }

  void leaveOut(LeftOut reason, long count) {
    leftOut[-1 - reason.code()] += count;
  }

  static void report(Task task, RowCounts... all) {
    for (RowCounts counts : all) {
      task.tally().add(rowsName(counts.owner), counts.rows);
      for (LeftOut reason : LeftOut.values()) {
        long count = counts.leftOut[-1 - reason.code()];
        task.tally().add(leftOutPrefix(counts.owner) + reason.label(), count);
        if (count > 0) {
          task.count("Rows left out: " + reason.label(), count);
        }
      }
    }
  }
}
