package kith.link.keys;

import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/**
 * Which keys are stored as their pairs, and which whole.
 *
 * @param small up to so many holders a key is always its pairs
 * @param medium past this it is always a big key. Those in between are all one or all the other.
 */
public record KeySizes(int small, int medium) implements Serializable {
  /** The Hadoop setting that fixes the most holders of a key that is stored as its pairs. */
  public static final String THRESHOLD = "kith.bigKeyThreshold";

  /**
   * A holding of a big key costs as much as two or three pairs, and a key of nine has four for
   * each.
   */
  private static final KeySizes USUAL = new KeySizes(8, 32);

  /** So few pairs take under a second, and the search for rings learns more from them. */
  private static final long FEW_PAIRS = 250_000;

  /** Every worker holds the table of groups, whereas pairs spread over the tasks. */
  private static final long MOST_HOLDINGS = 20_000_000;

  public static KeySizes of(Configuration conf) {
    int threshold = Math.max(1, conf.getInt(THRESHOLD, 0));
    return conf.get(THRESHOLD) == null ? USUAL : new KeySizes(threshold, threshold);
  }

  /**
   * Whether the medium keys become big keys: where their pairs would cost more than the links' rows
   * do.
   */
  static boolean keepsWhole(long pairs, long holdings, long rows) {
    return pairs > Math.max(FEW_PAIRS, rows) && holdings <= MOST_HOLDINGS;
  }
}
