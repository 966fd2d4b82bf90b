package kith.cluster.swarm;

import it.unimi.dsi.fastutil.HashCommon;
import kith.core.Seeds;
import kith.core.network.ValueSets;

/** The search of an {@link Island}: a particle meets a few others nearby. */
final class Encounters implements Flock.Search {
  /** A particle looks at no more than this many others for each that it may meet. */
  private static final int GLANCES_PER_MEETING = 3;

  static final int NOBODY = -1;

  private final Swarm swarm;
  private final long seed;
  private final Particle[] particles;
  private final Flock flock;
  private final Habits habits;
  private long round;
  private long comparisons;

  /** What particles make of their meetings. They go by their places in the flock. */
  interface Habits {
    default void met(int own, int other) {}

    /**
     * Ends a particle's meetings, and gives it a guide. {@code partner} is the most similar that it
     * met.
     */
    void conclude(int iteration, int own, int partner, double similarity);
  }

  Encounters(Swarm swarm, long seed, Particle[] particles, Flock flock, Habits habits) {
    this.habits = habits;
    this.swarm = swarm;
    this.seed = seed;
    this.particles = particles;
    this.flock = flock;
  }

  /** The similarity indexes computed so far. */
  long comparisons() {
    return comparisons;
  }

  @Override
  public void rate(int iteration) {
    round = Seeds.mix(seed, iteration);
    Grid grid = new Grid(flock, swarm.influence());
    for (int i = 0; i < particles.length; i++) {
      meet(iteration, i, grid, HashCommon.murmurHash3(round + particles[i].customer));
    }
  }

  @Override
  public long randomBits(int iteration, int particle, int axis) {
    long bits = HashCommon.murmurHash3(~round + particles[particle].customer);
    return axis == 0 ? bits : HashCommon.murmurHash3(bits);
  }

  /** Meets some particles in the area of influence. */
  private void meet(int iteration, int own, Grid grid, long bits) {
    Particle particle = particles[own];
    double x = flock.position(own, 0);
    double y = flock.position(own, 1);
    int guide = NOBODY;
    double best = 0;
    int candidates = grid.gather(x, y);
    int met = 0;
    int start = candidates == 0 ? 0 : (int) ((bits >>> 1) % candidates);
    for (int i = 0;
        i < Math.min(candidates, GLANCES_PER_MEETING * swarm.meetings()) && met < swarm.meetings();
        i++) {
      int other = grid.candidate((start + i) % candidates);
      double dx = flock.position(other, 0) - x;
      double dy = flock.position(other, 1) - y;
      if (other == own || dx * dx + dy * dy >= swarm.influence() * swarm.influence()) {
        continue;
      }
      met++;
      habits.met(own, other);
      double similarity = ValueSets.dice(particle.values, particles[other].values);
      if (similarity > best) {
        best = similarity;
        guide = other;
      }
    }
    comparisons += met;
    habits.conclude(iteration, own, guide, best);
  }
}
