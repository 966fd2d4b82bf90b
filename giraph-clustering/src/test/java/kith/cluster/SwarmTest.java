package kith.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.SetMultimap;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kith.cluster.swarm.IslandOptimiser;
import kith.cluster.swarm.Motion;
import kith.cluster.swarm.Swarm;
import kith.cluster.swarm.TestFunction;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwarmTest {
  private static final Motion MOTION = new Motion(0.729, 1.49445, 1.49445);

  private static Swarm swarm(boolean migrates, long seed, double influence) {
    return new Swarm(migrates, true, seed, 0, 15, 5, MOTION, 1, influence, 4, 0.5, 0.3, 3);
  }

  /** Most holders of a key share three values, so a holder of two keys is alike to two circles. */
  private static long[][] valuesOfKeys(RandomCustomers data, Random random) {
    long[][] values = new long[data.size][];
    Arrays.setAll(
        values,
        customer ->
            IntStream.range(0, data.keys.size())
                .filter(key -> data.keys.get(key).holders().contains(customer))
                .limit(random.nextInt(8) == 0 ? 0 : 2)
                .asLongStream()
                .flatMap(key -> LongStream.range(3 * key, 3 * key + 3))
                .filter(value -> random.nextInt(10) > 0)
                .toArray());
    return values;
  }

  @Test
  void communitiesAreConnectedAndTheSameOnAnyNumberOfSlices() throws IOException {
    int overlapping = 0;
    for (int seed = 0; seed < 150; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 70);
      Random random = new Random(seed);
      SmallNetwork network = new SmallNetwork(data, 1 + seed % 9);
      network.values = valuesOfKeys(data, random);
      double least = seed % 3 * 0.3;
      SetMultimap<Integer, Integer> members =
          network.run(swarm(seed % 2 == 0, seed, 1), least, 1).members();
      double[][] weights = data.weights(least);
      members
          .asMap()
          .values()
          .forEach(community ->
              assertThat(Oracle.components(weights, List.copyOf(community)))
                  .singleElement()
                  .matches(whole -> whole.size() > 1));
      assertThat(members.values()).allMatch(member -> network.values[member].length > 0);
      assertThat(network.run(swarm(seed % 2 == 0, seed, 1), least, 2 + seed % 5).members())
          .isEqualTo(members);
      overlapping += members.size() - Set.copyOf(members.values()).size();
    }
    assertThat(overlapping).isPositive();
  }

  @Test
  void nothingIsFoundUnlessParticlesMeetAndSharingALackIsNoLikeness() throws IOException {
    SmallNetwork chain = new SmallNetwork(40);
    IntStream.range(1, 40).forEach(i -> chain.link(i - 1, i));
    chain.values = Stream.generate(() -> new long[] {1, 2}).limit(40).toArray(long[][]::new);
    assertThat(chain.run(swarm(true, 1, 1), 0, 2).communities()).containsOnly(1);
    assertThat(chain.run(swarm(true, 1, 1e-3), 0, 2).members().size()).isZero();
    Arrays.setAll(chain.values, i -> new long[] {i});
    assertThat(chain.run(swarm(true, 1, 1), 0, 2).members().size()).isZero();
  }

  /** Too small for any statistics, but what a user tries first. */
  @Test
  void twoFamiliesOfThreeWithOneLinkBetweenThemStayApart() throws IOException {
    SmallNetwork families = new SmallNetwork(6);
    for (int i = 0; i < 6; i++) {
      families.link(i, i / 3 * 3 + (i + 1) % 3);
    }
    families.link(2, 3);
    families.values = new long[6][];
    Arrays.setAll(families.values, i -> new long[] {i / 3, 10 + i / 3});
    for (int seed = 0; seed < 50; seed++) {
      assertThat(families.run(swarm(true, seed, 1), 0, 2).communities())
          .containsExactly(1, 1, 1, 2, 2, 2);
    }
  }

  @Test
  void whereEveryoneIsLinkedTheValuesAloneMakeTheSegments() throws IOException {
    SmallNetwork office = new SmallNetwork(20);
    IntStream.range(0, 400).filter(i -> i / 20 < i % 20).forEach(i -> office.link(i / 20, i % 20));
    office.values = new long[20][];
    Arrays.setAll(office.values, i -> new long[] {i / 5, 10 + i / 5, 20 + i / 5});
    for (int seed = 0; seed < 20; seed++) {
      assertThat(office.run(swarm(true, seed, 1), 0, 2).communities())
          .containsExactly(IntStream.range(0, 20).map(i -> 1 + i / 5).toArray());
    }
  }

  @Test
  void neighboursWhoAreAlikeByChanceMakeNoCommunity() throws IOException {
    Random random = new Random(1);
    SmallNetwork strangers = new SmallNetwork(900);
    for (int a = 0; a < 900; a++) {
      for (int b = 0; b < a; b++) {
        if (random.nextInt(150) == 0) {
          strangers.link(a, b);
        }
      }
    }
    strangers.values = new long[900][];
    Arrays.setAll(strangers.values, i -> new long[] {random.nextInt(40), 100 + random.nextInt(40)});
    assertThat(strangers.run(swarm(true, 1, 1), 0, 2).members().size()).isLessThan(45);
  }

  /** The medians are those of the paper's table 1. */
  @ParameterizedTest
  @CsvSource({
    "RASTRIGIN,6.869",
    "ACKLEY,1.037",
    "GRIEWANK,1.026",
    "ROSENBROCK,11.521",
    "SCHWEFEL,580.359",
    "SPHERE,0.032",
    "BEALE,1.643",
    "BOOTH,2.902",
    "GOLDSTEIN_PRICE,45.213",
    "EASOM,1.845",
    "MATYAS,0.999",
    "SCHAFFER_2,0.639"
  })
  void theOptimiserBeatsThePapersMedianAndNeverTheOptimum(TestFunction function, double median) {
    double[] found =
        LongStream.range(0, 7)
            .mapToDouble(
                seed -> new IslandOptimiser(MOTION, 8, 20, 200, 5).minimise(function, 5, seed))
            .sorted()
            .toArray();
    assertThat(found[3]).isLessThan(median);
    // A search that found nothing would beat the paper's medians for Easom and Schaffer too.
    if (function.dimensions(5) == 2) {
      assertThat(found[3]).isCloseTo(function.optimum(), within(1e-6));
    }
    assertThat(found[0]).isGreaterThan(function.optimum() - 1e-9);
  }
}
