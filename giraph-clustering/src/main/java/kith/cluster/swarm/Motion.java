package kith.cluster.swarm;

import java.io.Serializable;

/**
 * The constants of a {@link Flock}'s step.
 *
 * @param inertia w: how much velocity is kept
 * @param cognitive c1: the pull of the particle's own best position
 * @param social c2: the pull of its guide's
 */
public record Motion(double inertia, double cognitive, double social) implements Serializable {
  /** The next velocity, within {@code limit}. Both pulls are scaled at random by {@code bits}. */
  double velocity(
      double velocity, double position, double ownBest, double guide, double limit, long bits) {
    double next =
        inertia * velocity
            + cognitive * ((bits >>> 32) * 0x1p-32) * (ownBest - position)
            + social * ((bits & 0xFFFFFFFFL) * 0x1p-32) * (guide - position);
    return next > limit ? limit : next < -limit ? -limit : next;
  }

  /** The island to the left or the right on the ring, by one random bit. */
  static int neighbourOf(int island, int islands, long bits) {
    return Math.floorMod(island + ((bits & 1) == 0 ? -1 : 1), islands);
  }
}
