package kith.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kith.cluster.dbscan.Dbscan;
import kith.cluster.lpa.LabelPropagation;
import kith.cluster.tally.Tallies;
import kith.core.testing.Oracle;
import kith.core.testing.RandomCustomers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusteringTest {
  private static final double[] MIN_PROBABILITIES = {0, 0, 0.5, 0.6, 0.93};

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8, 1000})
  void labelPropagationEndsStableOnAnyNumberOfSlices(int threshold) throws IOException {
    for (int seed = 0; seed < 250; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 70);
      double least = MIN_PROBABILITIES[seed % MIN_PROBABILITIES.length];
      SmallNetwork network = new SmallNetwork(data, threshold);
      LabelPropagation propagation = new LabelPropagation(seed, seed % 2 == 0 ? 9 : Tallies.NARROW);
      SmallNetwork.Result result = network.run(propagation, least, 1);

      double[][] weights = data.weights(least);
      Oracle.assertStable(weights, result.communities());
      assertThat(result.edges())
          .isEqualTo(
              Arrays.stream(weights).flatMapToDouble(Arrays::stream).filter(p -> p > 0).count()
                  / 2);
      assertThat(network.run(propagation, least, 2 + seed % 5).communities())
          .isEqualTo(result.communities());
    }
  }

  @Test
  void dbscanFollowsItsDefinitionAtEveryThreshold() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 70);
      double least = MIN_PROBABILITIES[seed % MIN_PROBABILITIES.length];
      Dbscan dbscan = new Dbscan(1 + seed % 12);
      for (int threshold : new int[] {1, 3, 8, 1000}) {
        SmallNetwork network = new SmallNetwork(data, threshold);
        int[] communities = network.run(dbscan, least, 1).communities();
        Oracle.assertDbscan(data.weights(least), communities, dbscan.minPoints());
        assertThat(network.run(dbscan, least, 2 + seed % 5).communities()).isEqualTo(communities);
      }
    }
  }

  /** Pairs, stars and complete bipartite graphs make naive synchronous updates oscillate. */
  @ParameterizedTest
  @CsvSource({"1,1", "1,2", "1,40", "2,2", "3,3", "5,20", "30,30"})
  void completeBipartiteGraphsSettle(int left, int right) throws IOException {
    RandomCustomers data = new RandomCustomers(left + right, 1);
    for (int a = 0; a < left; a++) {
      for (int b = 0; b < right; b++) {
        data.pairs.add(new RandomCustomers.Pair(a, left + b, 1));
      }
    }
    for (int seed = 0; seed < 20; seed++) {
      Oracle.assertStable(
          data.weights(0),
          new SmallNetwork(data, 32).run(new LabelPropagation(seed), 0, 3).communities());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200})
  void aCliqueSettlesInFewRoundsWhateverItsSize(int size) throws IOException {
    RandomCustomers data = new RandomCustomers(size, 1, 1);
    data.keys.add(
        new RandomCustomers.Key(0, new TreeSet<>(IntStream.range(0, size).boxed().toList())));
    SmallNetwork.Result result = new SmallNetwork(data, 1000).run(new LabelPropagation(1), 0, 2);
    assertThat(result.communities()).containsOnly(1);
    assertThat(result.supersteps()).isLessThan(20);
  }

  @Test
  void aLongChainTakesFewSuperstepsOnManySlices() throws IOException {
    int[] order = IntArrays.shuffle(IntStream.range(0, 100_000).toArray(), new Random(1));
    SmallNetwork chain = new SmallNetwork(order.length);
    for (int i = 1; i < order.length; i++) {
      chain.link(order[i - 1], order[i]);
    }
    SmallNetwork.Result dbscan = chain.run(new Dbscan(2), 0, 100);
    assertThat(Arrays.stream(dbscan.communities()).distinct()).containsExactly(1);
    assertThat(dbscan.supersteps()).isLessThan(3 * 17);

    int[] labels = chain.run(new LabelPropagation(1), 0, 4).communities();
    for (int i = 1; i + 1 < order.length; i++) {
      assertThat(
              labels[order[i]] > 0
                  && (labels[order[i]] == labels[order[i - 1]]
                      || labels[order[i]] == labels[order[i + 1]]))
          .isTrue();
    }
  }

  @Test
  void aLabelRunsDownASlopeInFewSupersteps() throws IOException {
    int[] order = IntArrays.shuffle(IntStream.range(0, 50_000).toArray(), new Random(1));
    SmallNetwork slope = new SmallNetwork(order.length);
    for (int i = 1; i < order.length; i++) {
      slope.link(order[i - 1], order[i], (double) i / order.length);
    }
    SmallNetwork.Result result = slope.run(new LabelPropagation(1), 0, 5);
    assertThat(result.communities()).containsOnly(1);
    assertThat(result.supersteps()).isLessThan(150);
  }

  /** Each hangs from a customer of a random network, whose label may still change. */
  @Test
  void slopesEndStableAndAlikeOnAnyNumberOfSlices() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      RandomCustomers core = RandomCustomers.of(seed, 70);
      RandomCustomers data = new RandomCustomers(core.size + 300, core.probabilities);
      data.keys.addAll(core.keys);
      data.pairs.addAll(core.pairs);
      for (int i = 0; i < 300; i++) {
        data.pairs.add(
            new RandomCustomers.Pair(
                i % 150 == 0 ? i % core.size : core.size + i - 1,
                core.size + i,
                0.5 - i % 150 / 400.0));
      }
      SmallNetwork network = new SmallNetwork(data, 3);
      SmallNetwork.Result result = network.run(new LabelPropagation(seed), 0, 1);
      Oracle.assertStable(data.weights(0), result.communities());
      assertThat(result.supersteps()).isLessThan(200);
      assertThat(network.run(new LabelPropagation(seed), 0, 2 + seed % 5).communities())
          .isEqualTo(result.communities());
    }
  }

  /** 100 loose holders pull with 2, each relative with 1, and a whole family with 3. */
  @ParameterizedTest
  @ValueSource(ints = {3, 32})
  void aWeakBigKeyDoesNotSwallowFamilies(int threshold) throws IOException {
    RandomCustomers data = new RandomCustomers(300, 0.02, 1, 1);
    data.keys.add(
        new RandomCustomers.Key(0, new TreeSet<>(IntStream.range(0, 300).boxed().toList())));
    for (int first = 100; first < 300; first += 4) {
      data.keys.add(
          new RandomCustomers.Key(
              1, new TreeSet<>(List.of(first, first + 1, first + 2, first + 3))));
    }
    int[] communities =
        new SmallNetwork(data, threshold).run(new LabelPropagation(1), 0, 2).communities();
    assertThat(Oracle.members(communities).values().stream().filter(members -> members.size() == 4))
        .hasSize(50);
  }
}
