package kith.cluster.swarm;

import com.google.common.primitives.Doubles;
import java.util.Arrays;

/**
 * The loop of particle swarm optimisation (Kennedy and Eberhart, 1995), for particles in a space of
 * any number of axes. In each iteration every particle gets a guide, and then moves:
 *
 * <pre>v = w v + c1 r1 (best - x) + c2 r2 (guide - x);  x = x + v</pre>
 *
 * where r1 and r2 are random in [0, 1). What is best, and who guides, is up to a {@link Search}.
 * Cost: that of the search, and one step for each particle, axis and iteration.
 */
final class Flock {
  private final Motion motion;
  private final double maxVelocity;
  private final double bound;
  private final int size;
  private final int axes;

  /** For each particle its position, velocity and best position, each along every axis. */
  private final double[] states;

  private final double[] guides;

  /** What the particles are looking for. */
  interface Search {
    /**
     * Rates the particles where they are: calls {@link #markBest} as need be, and {@link #guide}
     * for each.
     */
    void rate(int iteration);

    /** The random bits for one particle's step along one axis. They are asked for in order. */
    long randomBits(int iteration, int particle, int axis);
  }

  /** No coordinate gets farther from 0 than {@code bound}. Every particle starts at rest at 0. */
  Flock(Motion motion, double maxVelocity, double bound, int size, int axes) {
    this.motion = motion;
    this.maxVelocity = maxVelocity;
    this.bound = bound;
    this.size = size;
    this.axes = axes;
    states = new double[3 * axes * size];
    guides = new double[axes * size];
  }

  /** The state of a particle that has been nowhere else. */
  static double[] stateAt(double[] position, double[] velocity) {
    return Doubles.concat(position, velocity, position);
  }

  void load(int particle, double[] state) {
    System.arraycopy(state, 0, states, 3 * axes * particle, 3 * axes);
  }

  void store(int particle, double[] state) {
    System.arraycopy(states, 3 * axes * particle, state, 0, 3 * axes);
  }

  int size() {
    return size;
  }

  double position(int particle, int axis) {
    return states[3 * axes * particle + axis];
  }

  double[] position(int particle) {
    return Arrays.copyOfRange(states, 3 * axes * particle, 3 * axes * particle + axes);
  }

  private int bestAt(int particle) {
    return (3 * particle + 2) * axes;
  }

  /** Makes where a particle is now its best position. */
  void markBest(int particle) {
    System.arraycopy(states, 3 * axes * particle, states, bestAt(particle), axes);
  }

  /** Gives a particle the best position of one in another flock. */
  void adoptBest(int particle, Flock other, int source) {
    System.arraycopy(other.states, other.bestAt(source), states, bestAt(particle), axes);
  }

  /**
   * Has a particle head for another's best position or, if not {@code toBest}, for where it is now.
   */
  void guide(int particle, int leader, boolean toBest) {
    int from = toBest ? bestAt(leader) : 3 * axes * leader;
    for (int axis = 0; axis < axes; axis++) {
      guides[axes * particle + axis] = states[from + axis];
    }
  }

  /** Has a particle head for a place. */
  void guideTo(int particle, double... place) {
    System.arraycopy(place, 0, guides, axes * particle, axes);
  }

  void fly(Search search, int firstIteration, int iterations) {
    for (int iteration = firstIteration; iteration < firstIteration + iterations; iteration++) {
      search.rate(iteration);
      for (int particle = 0; particle < size; particle++) {
        for (int axis = 0; axis < axes; axis++) {
          int x = 3 * axes * particle + axis;
          int v = x + axes;
          states[v] =
              motion.velocity(
                  states[v],
                  states[x],
                  states[v + axes],
                  guides[axes * particle + axis],
                  maxVelocity,
                  search.randomBits(iteration, particle, axis));
          double next = states[x] + states[v];
          states[x] = next > bound ? bound : next < -bound ? -bound : next;
        }
      }
    }
  }
}
