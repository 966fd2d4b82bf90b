package kith.cluster.swarm;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kith.core.Seeds;

/** A sub-swarm in its own square of the plane. What happens on it depends only on who is there. */
final class Island implements Serializable {
  private static final long serialVersionUID = 1;

  /** The square has this much room for each particle, so that strangers meet now and then. */
  private static final double AREA_PER_PARTICLE = 9;

  private final Swarm swarm;
  private final long seed;
  private final double side;
  private final ArrayList<Particle> particles = new ArrayList<>();
  private long comparisons;

  Island(Swarm swarm, int number, int expectedParticles) {
    this.swarm = swarm;
    this.seed = Seeds.mix(swarm.seed(), number);
    this.side = Math.sqrt(AREA_PER_PARTICLE * Math.max(1, expectedParticles));
  }

  List<Particle> particles() {
    return particles;
  }

  /** The similarity indexes computed so far: the paper's count of operations. */
  long comparisons() {
    return comparisons;
  }

  /**
   * Puts a particle at a random place, drawn by min-hashing its marks: its anchor, or else its
   * values. Particles that share marks thus tend to land together; among a million, they would
   * otherwise never find each other.
   */
  void land(Particle particle, long[] marks) {
    long bits = Seeds.mix(seed, particle.customer);
    double[] position = {
      coordinate(marks, 0) + Seeds.uniform(bits, 0), coordinate(marks, 1) + Seeds.uniform(bits, 1)
    };
    double[] velocity = {
      swarm.maxVelocity() * (2 * Seeds.uniform(bits, 2) - 1),
      swarm.maxVelocity() * (2 * Seeds.uniform(bits, 3) - 1)
    };
    particle.state = Flock.stateAt(position, velocity);
    particles.add(particle);
  }

  private double coordinate(long[] marks, int axis) {
    long salt = Seeds.mix(seed, -1 - axis);
    long least = Long.MAX_VALUE;
    for (long mark : marks) {
      least = Math.min(least, HashCommon.murmurHash3(salt + mark));
    }
    return side * Seeds.uniform(salt, least);
  }

  void fly(int firstIteration, int iterations) {
    // Arrivals come in any order. This one also keeps those who meet in the cache together.
    particles.sort(
        Comparator.<Particle>comparingDouble(particle -> particle.state[0])
            .thenComparingInt(particle -> particle.customer));
    Particle[] all = particles.toArray(Particle[]::new);
    Flock flock =
        new Flock(swarm.motion(), swarm.maxVelocity(), Double.POSITIVE_INFINITY, all.length, 2);
    for (int i = 0; i < all.length; i++) {
      flock.load(i, all[i].state);
    }
    Encounters encounters = new Encounters(swarm, seed, all, flock);
    flock.fly(encounters, firstIteration, iterations);
    comparisons += encounters.comparisons();
    for (int i = 0; i < all.length; i++) {
      flock.store(i, all[i].state);
    }
  }
}
