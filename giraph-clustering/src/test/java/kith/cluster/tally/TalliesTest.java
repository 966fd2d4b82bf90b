package kith.cluster.tally;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TalliesTest {
  @Test
  void cellsKeepTheirCountsAsTheyFillAndEmpty() {
    Random random = new Random(1);
    Tallies tallies = new Tallies(5, 8);
    List<List<Integer>> members = Stream.<List<Integer>>generate(ArrayList::new).limit(5).toList();
    for (int step = 0; step < 20_000; step++) {
      int cell = random.nextInt(members.size());
      List<Integer> labels = members.get(cell);
      if (labels.isEmpty() || random.nextInt(10) < (step / 1000 % 2 == 0 ? 6 : 3)) {
        labels.add(random.nextInt(1 + 6 * cell) - 2);
        tallies.change(cell, Iterables.getLast(labels), 1);
      } else {
        tallies.change(cell, labels.remove(/* index */ random.nextInt(labels.size())), -1);
      }
      tallies.electLeaders();
      TallySum sum = new TallySum(tallies);
      sum.add(cell, 3, false);
      int label = random.nextInt(1 + 6 * cell) - 2;
      assertThat(sum.weightOf(label)).isEqualTo(3L * Collections.frequency(labels, label));
      assertThat(tallies.size(cell)).isEqualTo(Set.copyOf(labels).size());
    }
  }
}
