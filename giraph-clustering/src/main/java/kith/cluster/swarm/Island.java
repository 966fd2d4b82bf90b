package kith.cluster.swarm;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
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

  /** A swarm that works alone is denser, so that there is always somebody to meet. */
  private static final double AREA_IF_ALONE = 0.5;

  private final Swarm swarm;
  private final long seed;
  private final double side;
  private final ArrayList<Particle> particles = new ArrayList<>();
  private long comparisons;

  /** The holders of each string on the other islands, as the master last told. */
  private final Object2IntOpenCustomHashMap<long[]> elsewhere = StringSearch.noHolders();

  Island(Swarm swarm, int number, int expectedParticles) {
    this.swarm = swarm;
    this.seed = Seeds.mix(swarm.seed(), number);
    this.side =
        Math.sqrt(
            (swarm.refines() ? AREA_PER_PARTICLE : AREA_IF_ALONE) * Math.max(1, expectedParticles));
  }

  /** How many particles hold each string. */
  static Object2IntOpenCustomHashMap<long[]> holders(Iterable<Island> islands) {
    Object2IntOpenCustomHashMap<long[]> holders = StringSearch.noHolders();
    for (Island island : islands) {
      for (Particle particle : island.particles) {
        if (particle.string.length > 0) {
          holders.addTo(particle.string, 1);
        }
      }
    }
    return holders;
  }

  /**
   * Takes the master's list. It gives nobody a first string, but lets islands agree on one of
   * several that are alike.
   */
  void hear(List<SwarmMaster.Held> everywhere) {
    Object2IntOpenCustomHashMap<long[]> here = holders(List.of(this));
    StringSearch.reconcile(swarm, particles, everywhere);

    elsewhere.clear();
    everywhere.forEach(held ->
        elsewhere.put(held.values(), Math.max(0, held.holders() - here.getInt(held.values()))));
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
   * otherwise never find each other. Without marks it lands anywhere.
   */
  void land(Particle particle, long[] marks) {
    long bits = Seeds.mix(seed, particle.customer);
    long[] drawn = marks.length > 0 ? marks : new long[] {bits};
    double[] position = {
      coordinate(drawn, 0) + Seeds.uniform(bits, 0), coordinate(drawn, 1) + Seeds.uniform(bits, 1)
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
    Encounters.Habits habits;
    if (swarm.refines()) {
      habits = new BestPartner(swarm, all, flock);
    } else {
      Object2IntOpenCustomHashMap<long[]> support = holders(List.of(this));
      elsewhere.forEach(support::addTo);
      habits = new StringSearch(swarm, seed, side, all, flock, support);
    }
    Encounters encounters = new Encounters(swarm, seed, all, flock, habits);
    flock.fly(encounters, firstIteration, iterations);
    comparisons += encounters.comparisons();
    for (int i = 0; i < all.length; i++) {
      flock.store(i, all[i].state);
    }
  }
}
