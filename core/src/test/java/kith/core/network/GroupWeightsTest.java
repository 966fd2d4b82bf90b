package kith.core.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import kith.core.collect.IntLists;
import org.junit.jupiter.api.Test;

class GroupWeightsTest {
  /** Up to 24 keys a group, so that some groups are crowded and others are in many terms. */
  @Test
  void termsAndListedGroupsAddUpToEveryWeight() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      int[] links = random.ints(1 + random.nextInt(24), 0, 5).sorted().toArray();
      double[] probabilities = new double[links.length];
      double strongest = seed % 3 == 0 ? 1 : 0.6;
      Arrays.setAll(probabilities, key -> strongest * Math.pow(0.9, key));
      IntLists.Builder keys = new IntLists.Builder();
      int[] sizes = random.ints(1 + random.nextInt(40), 1, 4).toArray();
      for (int group = 0; group < sizes.length; group++) {
        double density = Math.pow(random.nextDouble(), 2);
        IntStream.range(0, links.length)
            .filter(key -> random.nextDouble() < density)
            .forEach(keys::add);
        keys.endList();
      }
      Groups groups = new Groups(links, probabilities, keys.build(), sizes);
      double least = seed % 2 == 0 ? 0 : 0.71;
      GroupWeights weights = groups.weights(p -> p >= least ? p : 0);

      long edgeEnds = 0;
      for (int other = 0; other < sizes.length; other++) {
        int only = other;
        double[] found = weights.sums(group -> group == only ? 1 : 0);
        for (int group = 0; group < sizes.length; group++) {
          double[] best = new double[5];
          groups.forEachSharedKey(
              group,
              other,
              key -> best[links[key]] = Math.max(best[links[key]], probabilities[key]));
          double p = 1 - Arrays.stream(best).reduce(1, (miss, own) -> miss * (1 - own));
          assertThat(found[group]).isCloseTo(p >= least ? p : 0, within(1e-9));
          edgeEnds +=
              p > 0 && p >= least ? sizes[group] * (sizes[other] - (group == other ? 1L : 0)) : 0;
        }
      }
      assertThat(groups.edgeEnds(least, 0, 2) + groups.edgeEnds(least, 1, 2)).isEqualTo(edgeEnds);
    }
  }
}
