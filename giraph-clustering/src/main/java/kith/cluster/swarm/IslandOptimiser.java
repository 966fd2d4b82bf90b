package kith.cluster.swarm;

import com.google.common.primitives.Doubles;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Minimises a function with the swarm's motion and ring of islands. Each particle follows the best
 * of its island, and at every interval each island's best point migrates to the left or the right.
 */
public record IslandOptimiser(
    Motion motion, int islands, int particles, int iterations, int interval) {
  /** The velocity is bounded by this share of the domain's width. */
  private static final double MAX_STEP = 0.2;

  public long evaluations() {
    return (long) islands * particles * iterations;
  }

  private static final class Flier {
    final double[] position;
    final double[] velocity;
    double[] best;
    double bestValue = Double.POSITIVE_INFINITY;

    Flier(double[] position) {
      this.position = position;
      this.velocity = new double[position.length];
      this.best = position.clone();
    }
  }

  /** The least value found. */
  public double minimise(TestFunction function, int dimensions, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double bound = function.bound();
    List<List<Flier>> ring =
        Stream.generate(
                () ->
                    Stream.generate(
                            () ->
                                new Flier(
                                    random
                                        .doubles(function.dimensions(dimensions), -bound, bound)
                                        .toArray()))
                        .limit(particles)
                        .toList())
            .limit(islands)
            .toList();
    Comparator<Flier> byValue = Comparator.comparingDouble(flier -> flier.bestValue);
    for (int iteration = 1; iteration <= iterations; iteration++) {
      for (List<Flier> island : ring) {
        island.forEach(flier -> evaluate(flier, function));
        double[] guide = Collections.min(island, byValue).best;
        island.forEach(flier -> move(flier, guide, bound, random));
      }
      for (int island = 0; iteration % interval == 0 && island < islands; island++) {
        Flier migrant = Collections.min(ring.get(island), byValue);
        Flier worst =
            Collections.max(
                ring.get(Motion.neighbourOf(island, islands, random.nextLong())), byValue);
        if (migrant.bestValue < worst.bestValue) {
          worst.best = migrant.best;
          worst.bestValue = migrant.bestValue;
        }
      }
    }
    return Collections.min(ring.stream().flatMap(List::stream).toList(), byValue).bestValue;
  }

  private static void evaluate(Flier flier, TestFunction function) {
    double value = function.at(flier.position);
    if (value < flier.bestValue) {
      flier.bestValue = value;
      flier.best = flier.position.clone();
    }
  }

  private void move(Flier flier, double[] guide, double bound, SplittableRandom random) {
    for (int axis = 0; axis < guide.length; axis++) {
      flier.velocity[axis] =
          motion.velocity(
              flier.velocity[axis],
              flier.position[axis],
              flier.best[axis],
              guide[axis],
              MAX_STEP * 2 * bound,
              random.nextLong());
      flier.position[axis] =
          Doubles.constrainToRange(flier.position[axis] + flier.velocity[axis], -bound, bound);
    }
  }
}
