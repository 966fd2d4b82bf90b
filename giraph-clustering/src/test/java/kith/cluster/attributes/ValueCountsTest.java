package kith.cluster.attributes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.network.ValueSets;
import org.junit.jupiter.api.Test;

class ValueCountsTest {
  private static ValueCounts summary(ValueCounts profile, int most) {
    Packer records = new Packer();
    profile.write(records, most);
    Unpacker in = Unpacker.of(List.of(records.toArray()));
    assertThat(in.hasNext()).isTrue();
    return ValueCounts.read(in);
  }

  @Test
  void likenessAndCohesionAreSharedOverAllValuesSummedOverThePairs() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<long[]> sets =
          Stream.generate(
                  () -> random.longs(1 + random.nextInt(6), -4, 5).distinct().sorted().toArray())
              .limit(3 + random.nextInt(10))
              .toList();
      ValueCounts whole = new ValueCounts();
      sets.forEach(set -> whole.count(set, 1));
      whole.count(sets.get(0), -1);
      ValueCounts profile = summary(whole, 9);
      double allShared = 0;
      double allUnions = 0;
      for (int one = 0; one < sets.size(); one++) {
        double shared = 0;
        double unions = 0;
        for (int other = 1; other < sets.size(); other++) {
          if (other != one) {
            int both = ValueSets.countShared(sets.get(one), sets.get(other));
            shared += both;
            unions += sets.get(one).length + sets.get(other).length - both;
          }
        }
        assertThat(profile.likeness(sets.get(one), one > 0))
            .isCloseTo(shared / unions, within(1e-12));
        allShared += one > 0 ? shared : 0;
        allUnions += one > 0 ? unions : 0;
      }
      assertThat(profile.cohesion()).isCloseTo(allShared / allUnions, within(1e-12));
    }
  }

  @Test
  void aSummaryKeepsTheCommonestValuesAndOfEquallyCommonOnesTheLeast() {
    ValueCounts profile = new ValueCounts();
    profile.count(new long[] {-7, 3, 9}, 1);
    profile.count(new long[] {5, 9}, 1);
    assertThat(Stream.of(-7, 3, 5, 9).map(summary(profile, 2)::holders))
        .containsExactly(1, 0, 0, 2);
  }
}
