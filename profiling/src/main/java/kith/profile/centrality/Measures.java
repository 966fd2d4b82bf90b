package kith.profile.centrality;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/** All measures of one community. The arrays are by member. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Measures(
    int[] degrees,
    double[] closeness,
    double[] betweenness,
    double[] eigenvector,
    double[] pagerank,
    int diameter,
    boolean exact) {

  static Measures ofClique(int size) {
    int[] degrees = new int[size];
    Arrays.fill(degrees, size - 1);
    double[] ones = new double[size];
    Arrays.fill(ones, 1);
    double[] shares = new double[size];
    Arrays.fill(shares, 1.0 / size);
    return new Measures(degrees, ones, new double[size], ones, shares, 1, true);
  }

  public int size() {
    return degrees.length;
  }

  public long edges() {
    long ends = 0;
    for (int degree : degrees) {
      ends += degree;
    }
    return ends / 2;
  }

  public double degreeCentralization() {
    long size = size();
    return size == 2
        ? 0
        : (double) (size * Ints.max(degrees) - 2 * edges()) / ((size - 1) * (size - 2));
  }
}
