package kith.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import kith.cluster.auto.Auto;
import kith.cluster.leiden.Leiden;
import kith.cluster.lpa.LabelPropagation;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeidenTest {
  private static final double[] MIN_PROBABILITIES = {0, 0, 0.5, 0, 0.93};
  private static final long NEVER_WHOLE = -1;

  /** Modularity, or the Potts model's sum over the total weight, from the definition. */
  private static double quality(double[][] weights, int[] communities, Leiden leiden) {
    double[] strengths =
        Arrays.stream(weights).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    double total = Arrays.stream(strengths).sum();
    double sum = 0;
    for (int a = 0; a < weights.length; a++) {
      for (int b = 0; b < weights.length; b++) {
        if (a != b && communities[a] > 0 && communities[a] == communities[b]) {
          sum +=
              weights[a][b]
                  - leiden.resolution()
                      * (leiden.objective() == Leiden.Objective.CPM
                          ? 1
                          : strengths[a] * strengths[b] / total);
        }
      }
    }
    return total == 0 ? 0 : sum / total;
  }

  private static Leiden leiden(int seed, long smallLevel, int narrow) {
    return seed % 3 == 2
        ? new Leiden(Leiden.Objective.CPM, 0.05 + 0.1 * (seed % 7), seed, smallLevel, narrow)
        : new Leiden(Leiden.Objective.MODULARITY, 0.5 + 0.5 * (seed % 4), seed, smallLevel, narrow);
  }

  /** A wrong gain, on any level, would leave a move or a merge that brute force finds. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8, 1000})
  void noMoveOrMergeGainsByBruteForce(int threshold) throws IOException {
    for (int seed = 0; seed < 120; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 36);
      double least = MIN_PROBABILITIES[seed % MIN_PROBABILITIES.length];
      double[][] weights = data.weights(least);
      Leiden leiden = leiden(seed, 1 << 22, 1000);
      int[] found =
          new SmallNetwork(data, threshold).run(leiden, least, 1 + seed % 3).communities();
      Oracle.assertWellFormed(weights, found);
      int[] labels =
          IntStream.range(0, data.size)
              .map(own -> found[own] > 0 ? found[own] : data.size + own)
              .toArray();
      double quality = quality(weights, labels, leiden);
      for (int target : Ints.concat(Arrays.stream(labels).distinct().toArray(), new int[] {0})) {
        for (int customer = 0; customer < data.size; customer++) {
          int[] moved = labels.clone();
          moved[customer] = target;
          // The last iteration may leave a single customer a little to gain.
          assertThat(quality(weights, moved, leiden))
              .as("seed %s", seed)
              .isLessThan(quality + 5e-4);
        }
        for (int source :
            Arrays.stream(labels).distinct().filter(label -> label < target).toArray()) {
          int[] merged =
              Arrays.stream(labels).map(label -> label == source ? target : label).toArray();
          assertThat(quality(weights, merged, leiden))
              .as("seed %s", seed)
              .isLessThan(quality + 1e-8);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 1000})
  void largeLevelsGiveOneResultOnAnyNumberOfSlicesAndNearlyAsGoodAOne(int threshold)
      throws IOException {
    double shortfall = 0;
    for (int seed = 0; seed < 40; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 70);
      SmallNetwork network = new SmallNetwork(data, threshold);
      Leiden spread = leiden(seed, seed % 2 == 0 ? NEVER_WHOLE : 40, 9);
      int[] found = network.run(spread, 0, 1).communities();
      assertThat(network.run(spread, 0, 2 + seed % 5).communities()).isEqualTo(found);
      Oracle.assertWellFormed(data.weights(0), found);
      shortfall +=
          quality(
                  data.weights(0),
                  network.run(leiden(seed, 1 << 22, 1000), 0, 1).communities(),
                  spread)
              - quality(data.weights(0), found, spread);
    }
    assertThat(shortfall / 40).isLessThan(0.005);
  }

  /** Cliques of five, each tied to the next by one edge. */
  private static SmallNetwork ringOfCliques(int cliques, int spare) {
    SmallNetwork ring = new SmallNetwork(5 * cliques + spare);
    for (int a = 0; a < 5 * cliques; a++) {
      for (int b = a - a % 5; b < a; b++) {
        ring.link(a, b);
      }
      if (a % 5 == 4) {
        ring.link(a, (a + 1) % (5 * cliques));
      }
    }
    return ring;
  }

  @Test
  void modularityMergesSmallCliquesAndThePottsModelDoesNot() throws IOException {
    SmallNetwork ring = ringOfCliques(60, 0);
    assertThat(ring.run(new Leiden(Leiden.Objective.MODULARITY, 1, 1), 0, 3).members().keySet())
        .hasSizeBetween(20, 35);
    assertThat(ring.run(new Leiden(Leiden.Objective.CPM, 0.5, 1), 0, 3).members().keySet())
        .hasSize(60);
  }

  @Test
  void aComponentThatDidNotChangeIsUntouchedHoweverMuchTheRestGrows() throws IOException {
    Leiden leiden = new Leiden(Leiden.Objective.MODULARITY, 1, 1);
    SmallNetwork.Result before = ringOfCliques(8, 0).run(leiden, 0, 2);
    SmallNetwork grown = ringOfCliques(8, 200);
    for (int a = 40; a < 240; a++) {
      for (int b = 40; b < a; b++) {
        grown.link(a, b);
      }
    }
    assertThat(grown.run(leiden, 0, 2).members().asMap().values())
        .doesNotContainAnyElementsOf(before.members().asMap().values());
    grown.earlier = before;
    assertThat(grown.run(leiden, 0, 2).members().asMap().values())
        .hasSize(9)
        .containsAll(before.members().asMap().values());
  }

  /**
   * The earlier run is of an unrelated network, so its communities are no good and not connected.
   */
  @Test
  void anyStartEndsInAValidResult() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 70);
      SmallNetwork network = new SmallNetwork(data, 1 + seed % 9);
      network.earlier =
          new SmallNetwork(RandomCustomers.of(-seed, 70), 8).run(leiden(seed, 1 << 22, 9), 0, 1);
      Oracle.assertStable(
          data.weights(0), network.run(new LabelPropagation(seed), 0, 2).communities());
      Oracle.assertWellFormed(
          data.weights(0), network.run(leiden(seed, 1 << 22, 9), 0, 2).communities());
    }
  }

  @Test
  void autoTurnsToLeidenOnlyWherePropagationFloods() throws IOException {
    Leiden leiden = new Leiden(Leiden.Objective.MODULARITY, 1, 1);
    Auto auto = new Auto(new LabelPropagation(1), leiden, false);
    SmallNetwork ring = ringOfCliques(60, 0);
    assertThat(ring.run(auto, 0, 3).choice().algorithm()).isEqualTo("lpa");
    assertThat(ring.run(auto, 0, 3).communities())
        .isEqualTo(ring.run(new LabelPropagation(1), 0, 3).communities());

    SmallNetwork dense = new SmallNetwork(300);
    Random random = new Random(1);
    for (int a = 0; a < 300; a++) {
      for (int b = 0; b < a; b++) {
        if (random.nextInt(10) == 0) {
          dense.link(a, b);
        }
      }
    }
    assertThat(dense.run(auto, 0, 3).choice().algorithm()).isEqualTo("leiden");
    assertThat(dense.run(auto, 0, 3).communities())
        .isEqualTo(dense.run(leiden, 0, 2).communities());
  }
}
