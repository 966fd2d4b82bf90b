package kith.profile.centrality;

import com.google.common.primitives.Doubles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;

/**
 * The leading eigenpair of a symmetric tridiagonal matrix with positive off-diagonal entries.
 *
 * <p>Commons Math's {@code EigenDecomposition} could do this, but it rounds differently: the tenth
 * digit of centralities near 1e-9 would change, and with it the files of an unchanged input.
 */
final class Tridiagonal {
  private Tridiagonal() {}

  /** The vector has length 1. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Leading(double value, double[] vector) {}

  /**
   * Bisects for the least shift s that makes sI - T positive definite, then iterates its inverse.
   */
  static Leading leading(DoubleList diagonal, DoubleList offDiagonal) {
    double[] a = diagonal.toDoubleArray();
    double[] b = offDiagonal.toDoubleArray();
    double[] pivots = new double[a.length];
    double low = Doubles.max(a);
    double high = low + 2 * Doubles.max(b) + 1;
    for (double middle; (middle = (low + high) / 2) > low && middle < high; ) {
      if (factor(a, b, middle, pivots)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    factor(a, b, high, pivots);
    double[] x = new double[a.length];
    x[0] = 1;
    for (int pass = 0; pass < 2; pass++) {
      for (int i = 1; i < x.length; i++) {
        x[i] += b[i - 1] / pivots[i - 1] * x[i - 1];
      }
      double squares = 0;
      for (int i = x.length - 1; i >= 0; i--) {
        x[i] = (x[i] + (i + 1 < x.length ? b[i] * x[i + 1] : 0)) / pivots[i];
        squares += x[i] * x[i];
      }
      double length = Math.sqrt(squares);
      Arrays.setAll(x, i -> x[i] / length);
    }
    return new Leading(high, x);
  }

  /** Returns whether all pivots of {@code shift * I - T} are positive. */
  @CanIgnoreReturnValue
  private static boolean factor(double[] a, double[] b, double shift, double[] pivots) {
    for (int i = 0; i < a.length; i++) {
      pivots[i] = shift - a[i] - (i == 0 ? 0 : b[i - 1] * b[i - 1] / pivots[i - 1]);
      if (pivots[i] <= 0) {
        return false;
      }
    }
    return true;
  }
}
