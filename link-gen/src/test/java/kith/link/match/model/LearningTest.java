package kith.link.match.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.FieldKind;
import kith.link.match.compare.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearningTest {
  private static final List<FieldKind> KINDS =
      List.of(FieldKind.NAME, FieldKind.NAME, FieldKind.DATE, FieldKind.CODE, FieldKind.PHONE);

  private static String fresh(Random random, int field) {
    // Long, so that two values are seldom near each other by chance.
    return new Random(field * 100_000L + random.nextInt(field == 0 ? 300 : 5000))
        .ints(10, 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(joining());
  }

  private static CleanRecord record(String[] values) {
    return new CleanRecord(Arrays.stream(values).map(Value::of).toArray(Value[]::new), 1, true);
  }

  /**
   * Each person has a second record or a relative, with planted rates. The second field is the
   * surname.
   */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void expectationMaximisationRecoversPlantedParameters(long seed) {
    Random random = new Random(seed);
    double[] typo = random.doubles(KINDS.size(), 0.05, 0.2).toArray();
    double[] different = random.doubles(KINDS.size(), 0.02, 0.12).toArray();
    double[] inFamily = {0, 0.7, 0, 0.95, 0.4};
    List<CleanRecord> records = new ArrayList<>();
    int duplicates = 0;
    for (int person = 0; person < 1750; person++) {
      String[] own =
          IntStream.range(0, KINDS.size())
              .mapToObj(field -> fresh(random, field))
              .toArray(String[]::new);
      String[] other = new String[own.length];
      boolean isRelative = person % 5 < 2;
      for (int field = 0; field < own.length; field++) {
        double draw = random.nextDouble();
        boolean anew = isRelative ? draw >= inFamily[field] : draw < different[field];
        other[field] =
            random.nextInt(20) == 0
                ? ""
                : anew
                    ? fresh(random, field)
                    : !isRelative && draw < different[field] + typo[field]
                        ? own[field].substring(0, 4) + own[field].substring(5)
                        : own[field];
      }
      duplicates += isRelative ? 0 : 1;
      records.add(record(own));
      records.add(record(other));
    }
    Collections.shuffle(records, random);

    MatchModel model =
        new Learner(
                List.of("a", "b", "c", "d", "e"),
                new RecordSample(KINDS, records, records.size()),
                new Comparer(KINDS, records))
            .learn();

    model.check();
    MatchModel.PairClass person = model.classes().get(0);
    assertThat(person.pairsPerRecord() * records.size()).isCloseTo(duplicates, withinPercentage(4));
    List<MatchModel.PairClass> relatives = model.classes().subList(1, model.classes().size());
    // Relatives who share only one value look like strangers, so only the others can be counted.
    for (int[] both : new int[][] {{1, 3}, {1, 4}, {3, 4}}) {
      double perRecord =
          relatives.stream()
              .mapToDouble(each ->
                  each.pairsPerRecord()
                      * each.levels().get(both[0]).get(AgreementLevel.SAME)
                      * each.levels().get(both[1]).get(AgreementLevel.SAME))
              .sum();
      assertThat(perRecord * records.size())
          .isCloseTo(
              (1750 - duplicates) * inFamily[both[0]] * inFamily[both[1]], withinPercentage(20));
    }
    for (int field = 0; field < KINDS.size(); field++) {
      Map<AgreementLevel, Double> m = person.levels().get(field);
      assertThat(m.get(AgreementLevel.TYPO)).isCloseTo(typo[field], within(0.04));
      assertThat(m.get(AgreementLevel.DIFFERENT)).isCloseTo(different[field], within(0.03));
    }
  }

  @Test
  void blocksGiveEveryPairThatSharesAKeyUnlessTheyAreCrowded() {
    Random random = new Random(1);
    Blocks blocks = new Blocks();
    for (int trial = 0; trial < 50; trial++) {
      long[] keys = random.longs(300, 0, 3 + trial * 4).toArray();
      blocks.clear();
      for (int record = keys.length - 1; record >= 0; record--) {
        blocks.add(keys[record] << 8, record);
        blocks.add(keys[record] << 8, record);
      }
      List<List<Integer>> found = new ArrayList<>();
      blocks.forEach(block -> Blocks.pairs(block, (a, b) -> found.add(List.of(a, b))));
      Set<List<Integer>> expected = new HashSet<>();
      for (int a = 0; a < keys.length; a++) {
        for (int b = a + 1, met = 0; b < keys.length && met < Blocks.WINDOW; b++) {
          met += keys[a] == keys[b] && expected.add(List.of(a, b)) ? 1 : 0;
        }
      }
      assertThat(found).hasSameSizeAs(expected);
      assertThat(new HashSet<>(found)).isEqualTo(expected);
    }
  }
}
