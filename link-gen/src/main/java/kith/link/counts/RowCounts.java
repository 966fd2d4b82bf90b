package kith.link.counts;

import java.util.stream.IntStream;
import kith.mapreduce.task.Task;

/** Counts, in one task, the rows of the customer table or of one link, and those left out. */
public final class RowCounts {
  /** Stands for the customer table where a link's number would stand. */
  public static final int CUSTOMERS = -1;

  private final int owner;
  private final long[] leftOut = new long[LeftOut.values().length];
  private long rows;
  private long named;
  private long known;

  public RowCounts(int owner) {
    this.owner = owner;
  }

  public static RowCounts[] forLinks(int links) {
    return IntStream.range(0, links).mapToObj(RowCounts::new).toArray(RowCounts[]::new);
  }

  public static String rowsName(int owner) {
    return "rows/" + owner;
  }

  /** Counts the customer ids that the rows name. */
  public static String namedName(int owner) {
    return "named/" + owner;
  }

  /** Counts those among them that the customer table has. */
  public static String knownName(int owner) {
    return "known/" + owner;
  }

  public static String leftOutPrefix(int owner) {
    return "left/" + owner + "/";
  }

  /** Stands for an attribute where a link's number would stand. */
  public static int attribute(int number) {
    return CUSTOMERS - 1 - number;
  }

  public void row() {
    rows++;
  }

  /** Counts a link's row, and leaves it out unless it passes the filter and names its customers. */
  public boolean admits(boolean passesFilter, boolean namesCustomers) {
    row();
    if (!passesFilter || !namesCustomers) {
      leaveOut(passesFilter ? LeftOut.NO_CUSTOMER : LeftOut.FILTERED);
    }
    return passesFilter && namesCustomers;
  }

  /** Counts one customer id in a row. */
  public void name(boolean isKnown) {
    named++;
    known += isKnown ? 1 : 0;
  }

  public void addRows(long count) {
    rows += count;
  }

  public void leaveOut(LeftOut reason) {
    leaveOut(reason, 1);
  }

  public void leaveOut(LeftOut reason, long count) {
    leftOut[-1 - reason.code()] += count;
  }

  public static void report(Task task, RowCounts... all) {
    for (RowCounts counts : all) {
      task.counts().add(rowsName(counts.owner), counts.rows);
      task.counts().add(namedName(counts.owner), counts.named);
      task.counts().add(knownName(counts.owner), counts.known);
      for (LeftOut reason : LeftOut.values()) {
        long count = counts.leftOut[-1 - reason.code()];
        task.counts().add(leftOutPrefix(counts.owner) + reason.label(), count);
        if (count > 0) {
          task.count("Rows left out: " + reason.label(), count);
        }
      }
    }
  }
}
