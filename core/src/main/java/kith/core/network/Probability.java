package kith.core.network;

/** The arithmetic of edge weights. */
public final class Probability {
  private static final double TOLERANCE = 1e-9;

  private Probability() {}

  /** 1 - (1 - a)(1 - b), in a form that does not lose a tiny probability. */
  public static double either(double a, double b) {
    return a + b * (1 - a);
  }

  /** Whether a pair of weight {@code p} is an edge when those below {@code least} are dropped. */
  public static boolean kept(double p, double least) {
    return p > 0 && p >= least - TOLERANCE;
  }
}
