package kith.cluster.swarm;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Minimises a function with a ring of {@link Flock}s. Each particle follows the best of its island,
 * and at every interval each island's best point migrates to the left or the right.
 */
public record IslandOptimiser(
    Motion motion, int islands, int particles, int iterations, int interval) {
  /** The velocity is bounded by this share of the domain's width. */
  private static final double MAX_STEP = 0.2;

  public long evaluations() {
    return (long) islands * particles * iterations;
  }

  /** The least value found. */
  public double minimise(TestFunction function, int dimensions, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Minimum> ring =
        Stream.generate(() -> new Minimum(this, function, function.dimensions(dimensions), random))
            .limit(islands)
            .toList();
    for (int iteration = 1; iteration <= iterations; iteration++) {
      for (Minimum island : ring) {
        island.flock.fly(island, iteration, 1);
      }
      for (int island = 0; iteration % interval == 0 && island < islands; island++) {
        ring.get(island)
            .sendBestTo(ring.get(Motion.neighbourOf(island, islands, random.nextLong())));
      }
    }
    return ring.stream().mapToDouble(island -> Doubles.min(island.bestValues)).min().orElseThrow();
  }

  /** One island's search for the function's least value. */
  private static final class Minimum implements Flock.Search {
    private final TestFunction function;
    private final SplittableRandom random;
    private final Flock flock;
    private final double[] bestValues;

    Minimum(IslandOptimiser optimiser, TestFunction function, int axes, SplittableRandom random) {
      this.function = function;
      this.random = random;
      double bound = function.bound();
      flock = new Flock(optimiser.motion, MAX_STEP * 2 * bound, bound, optimiser.particles, axes);
      bestValues = new double[flock.size()];
      for (int particle = 0; particle < flock.size(); particle++) {
        flock.load(
            particle,
            Flock.stateAt(random.doubles(axes, -bound, bound).toArray(), new double[axes]));
        bestValues[particle] = Double.POSITIVE_INFINITY;
      }
    }

    @Override
    public void rate(int iteration) {
      for (int particle = 0; particle < flock.size(); particle++) {
        double value = function.at(flock.position(particle));
        if (value < bestValues[particle]) {
          bestValues[particle] = value;
          flock.markBest(particle);
        }
      }
      int leader = best();
      for (int particle = 0; particle < flock.size(); particle++) {
        flock.guide(particle, leader, true);
      }
    }

    @Override
    public long randomBits(int iteration, int particle, int axis) {
      return random.nextLong();
    }

    private int best() {
      return Doubles.indexOf(bestValues, Doubles.min(bestValues));
    }

    /** The best point here replaces the worst there, if it is better. */
    void sendBestTo(Minimum other) {
      int migrant = best();
      int worst = Doubles.indexOf(other.bestValues, Doubles.max(other.bestValues));
      if (bestValues[migrant] < other.bestValues[worst]) {
        other.flock.adoptBest(worst, flock, migrant);
        other.bestValues[worst] = bestValues[migrant];
      }
    }
  }
}
