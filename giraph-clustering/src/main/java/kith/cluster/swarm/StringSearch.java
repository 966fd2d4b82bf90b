package kith.cluster.swarm;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.Arrays;
import java.util.List;
import kith.core.Seeds;
import kith.core.network.ValueSets;

/**
 * The habits of a swarm whose strings are the clusters. Strings spread by meetings: a particle
 * takes one that it has just made or seen, if that suits it better than its own. It follows the
 * particle that brought the change. With nothing new to follow it heads for a far waypoint, since a
 * swarm that came to rest would meet nobody again.
 */
final class StringSearch implements Encounters.Habits {
  private static final int ITERATIONS_PER_WAYPOINT = 10;
  private static final int STRINGS_PER_VALUE = 16;

  private final Swarm swarm;
  private final long seed;
  private final double side;
  private final Particle[] particles;
  private final Flock flock;

  /** The holders of each string on all islands. */
  private final Object2IntOpenCustomHashMap<long[]> support;

  private int teacher = Encounters.NOBODY;

  StringSearch(
      Swarm swarm,
      long seed,
      double side,
      Particle[] particles,
      Flock flock,
      Object2IntOpenCustomHashMap<long[]> support) {
    this.swarm = swarm;
    this.seed = seed;
    this.side = side;
    this.particles = particles;
    this.flock = flock;
    this.support = support;
  }

  @Override
  public void met(int own, int other) {
    offer(own, particles[other].string, other);
  }

  @SuppressWarnings("ReferenceEquality") // A string passes from particle to particle uncopied.
  private void offer(int own, long[] string, int from) {
    Particle particle = particles[own];
    double fit = string == particle.string ? 0 : ValueSets.dice(particle.values, string);
    if (fit < swarm.threshold()) {
      return;
    }
    particle.fitness = Math.max(particle.fitness, fit);
    double now = ValueSets.dice(particle.values, particle.string);
    if (!Arrays.equals(string, particle.string)
        && worth(fit, support.getInt(string) + 1) > worth(now, support.getInt(particle.string))) {
      if (particle.string.length > 0) {
        support.addTo(particle.string, -1);
      }
      support.addTo(string, 1);
      particle.string = string;
      teacher = from;
    }
  }

  /** An empty count of each string's holders. */
  @SuppressWarnings("UndefinedEquals") // The map's strategy compares its arrays by content.
  static Object2IntOpenCustomHashMap<long[]> noHolders() {
    return new Object2IntOpenCustomHashMap<>(LongArrays.HASH_STRATEGY);
  }

  /**
   * Moves each particle to the string that suits it best, among those that are like its own. The
   * most held come first.
   */
  static void reconcile(Swarm swarm, List<Particle> particles, List<SwarmMaster.Held> everywhere) {
    Object2IntOpenCustomHashMap<long[]> holders = noHolders();
    ListMultimap<Long, SwarmMaster.Held> byValue = ArrayListMultimap.create();
    for (SwarmMaster.Held held : everywhere) {
      holders.put(held.values(), held.holders());
      Arrays.stream(held.values())
          .limit(2)
          .filter(value -> byValue.get(value).size() < STRINGS_PER_VALUE)
          .forEach(value -> byValue.put(value, held));
    }
    for (Particle particle : particles) {
      long[] own = particle.string;
      double most = worth(ValueSets.dice(particle.values, own), Math.max(1, holders.getInt(own)));
      for (long value : own) {
        for (SwarmMaster.Held held : byValue.get(value)) {
          double fit = ValueSets.dice(particle.values, held.values());
          if (fit >= swarm.threshold()
              && worth(fit, held.holders() + 1) > most
              && ValueSets.dice(own, held.values()) >= swarm.threshold()) {
            most = worth(fit, held.holders() + 1);
            particle.string = held.values();
          }
        }
      }
    }
  }

  /**
   * Support lets a circle agree on one of its many strings. Fit counts far more, or the vaguest
   * would win.
   */
  private static double worth(double fit, int holders) {
    return fit * fit * fit * Math.sqrt(holders);
  }

  @Override
  public void conclude(int iteration, int own, int partner, double similarity) {
    Particle particle = particles[own];
    particle.fitness = Math.max(particle.fitness, similarity);
    if (similarity >= swarm.threshold()) {
      offer(own, ValueSets.shared(particle.values, particles[partner].values), partner);
    }
    if (teacher != Encounters.NOBODY) {
      flock.markBest(own);
      flock.guide(own, teacher, false);
    } else {
      long bits =
          Seeds.mix(Seeds.mix(seed, iteration / ITERATIONS_PER_WAYPOINT), particle.customer);
      flock.guideTo(own, side * Seeds.uniform(bits, 0), side * Seeds.uniform(bits, 1));
    }
    teacher = Encounters.NOBODY;
  }
}
