package kith.core.network;

/** The test of an edge's weight against a run's least probability. */
public final class Probability {
  private static final double TOLERANCE = 1e-9;

  private Probability() {}

  /** Whether a pair of weight {@code p} is an edge when those below {@code least} are dropped. */
  public static boolean kept(double p, double least) {
    return p > 0 && p >= least - TOLERANCE;
  }
}
