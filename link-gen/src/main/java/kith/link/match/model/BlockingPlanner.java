package kith.link.match.model;

import com.google.common.math.IntMath;
import com.google.common.primitives.Doubles;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.Seeds;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.FieldKind;

/**
 * Finds the blocking rules. Generous ones search the sample for pairs to learn from. Once the model
 * has said which of those are matches, a greedy set cover picks the rules that find the most of
 * them for the least work (Bilenko, Kamath and Mooney, 2006).
 */
final class BlockingPlanner {
  private static final int MAX_RULES = 24;

  /** The budget of pairs that are no match: so many for each record, and so many in any case. */
  private static final int PAIRS_PER_RECORD = 8;

  private static final int FREE_PAIRS = 200_000;

  /** Shuffling a record's key costs this part of comparing a pair. */
  private static final double KEY_COST = 0.2;

  /** A rule must add this part of the matches for each pair per record that it costs. */
  private static final double LEAST_YIELD = 0.02;

  /** Of each stratum of training pairs, about so many are taken. */
  private static final int PER_STRATUM = 4000;

  private static final int STRATA = 4;

  /**
   * A sample with few matches cannot show what a plain rule is worth, so it counts as this many.
   */
  private static final double BENEFIT_OF_DOUBT = 0.3;

  private final RecordSample sample;
  private final List<BlockingRule> rules = new ArrayList<>();
  private final BlockingKeys keys;
  private final Blocks blocks = new Blocks();

  BlockingPlanner(RecordSample sample) {
    this.sample = sample;
    List<BlockingRule.Part> parts =
        IntStream.range(0, sample.kinds().size()).boxed().flatMap(this::partsOf).toList();
    for (int i = 0; i < parts.size(); i++) {
      BlockingRule.Part first = parts.get(i);
      rules.add(BlockingRule.of(first));
      for (BlockingRule.Part second : parts.subList(i, parts.size())) {
        if (first.field() != second.field()
            || (first.equals(second) && first.cut() == BlockingRule.Cut.WORD)) {
          rules.add(BlockingRule.of(first, second));
        }
      }
    }
    keys = new BlockingKeys(rules);
    sample.first().subList(0, sample.forPairs()).forEach(keys::add);
  }

  private Stream<BlockingRule.Part> partsOf(int field) {
    int half = Math.max(2, sample.medianLength(field) / 2);
    Stream.Builder<BlockingRule.Part> parts = Stream.builder();
    parts.add(new BlockingRule.Part(field, BlockingRule.Cut.WHOLE, 0));
    if (sample.kinds().get(field) != FieldKind.CATEGORY) {
      parts.add(new BlockingRule.Part(field, BlockingRule.Cut.START, half));
      parts.add(new BlockingRule.Part(field, BlockingRule.Cut.END, half));
    }
    if (sample.hasSeveralWords(field)) {
      parts.add(new BlockingRule.Part(field, BlockingRule.Cut.WORD, 0));
    }
    return parts.build();
  }

  /** Whether it has only whole values and words. */
  private static boolean isPlain(BlockingRule rule) {
    return rule.parts().stream().allMatch(part -> part.length() == 0);
  }

  /**
   * The pairs to learn from. Most that only one rule finds are strangers, and most that many find
   * are not, so they are thinned by stratum.
   */
  List<TrainingPair> trainingPairs(Comparer comparer) {
    long[] found = search();
    int[] sizes = new int[STRATA];
    for (int start = 0, end; start < found.length; start = end) {
      end = endOfRun(found, start);
      sizes[stratum(end - start)]++;
    }
    List<TrainingPair> pairs = new ArrayList<>();
    double weight = sample.pairsPerPair(sample.forPairs());
    for (int start = 0, end; start < found.length; start = end) {
      end = endOfRun(found, start);
      double rate = Math.min(1, (double) PER_STRATUM / sizes[stratum(end - start)]);
      if (Seeds.uniform(0, found[start]) < rate) {
        pairs.add(
            pair(
                comparer, (int) (found[start] >> Integer.SIZE), (int) found[start], weight / rate));
      }
    }
    // Rows with the same values are one record, so they enter the sample together.
    int repeated = Math.min(sample.forPairs(), PER_STRATUM);
    for (int record = 0; record < repeated; record++) {
      if (sample.first().get(record).copies() > 1) {
        pairs.add(pair(comparer, record, record, (double) sample.records() / repeated));
      }
    }
    return pairs;
  }

  private TrainingPair pair(Comparer comparer, int a, int b, double weight) {
    return new TrainingPair(
        a, b, comparer.compare(sample.first().get(a), sample.first().get(b)), weight);
  }

  /**
   * The pairs in order, each as often as a rule finds it. A rule gives its smallest blocks first.
   */
  private long[] search() {
    LongArrayList found = new LongArrayList();
    for (int rule = 0; rule < rules.size(); rule++) {
      if (rules.get(rule).parts().size() == 1 || isPlain(rules.get(rule))) {
        keys.fill(blocks, rule, sample.forPairs());
        int largest = largestAffordableBlock();
        blocks.forEach(block -> {
          if (block.size() <= largest) {
            Blocks.pairs(block, (a, b) -> found.add((long) a << Integer.SIZE | b));
          }
        });
      }
    }
    long[] pairs = found.toLongArray();
    Arrays.sort(pairs);
    return pairs;
  }

  private int largestAffordableBlock() {
    long[] pairsBySize = new long[Blocks.WINDOW + 2];
    blocks.forEach(block ->
        pairsBySize[Math.min(block.size(), Blocks.WINDOW + 1)] +=
            (long) block.size() * Math.min(block.size() - 1, 2 * Blocks.WINDOW) / 2);
    long left = Math.max(sample.forPairs() / 2, 3 * PER_STRATUM) - pairsBySize[2];
    for (int size = 3; size < pairsBySize.length; size++) {
      left -= pairsBySize[size];
      if (left < 0) {
        return size - 1;
      }
    }
    return Integer.MAX_VALUE;
  }

  private static int endOfRun(long[] sorted, int start) {
    int end = start + 1;
    while (end < sorted.length && sorted[end] == sorted[start]) {
      end++;
    }
    return end;
  }

  private static int stratum(int rulesThatFindIt) {
    return Math.min(STRATA - 1, IntMath.log2(rulesThatFindIt, RoundingMode.CEILING));
  }

  /** {@code matches} are weighed by their probabilities. */
  List<BlockingRule> choose(List<TrainingPair> matches) {
    double[] weights = matches.stream().mapToDouble(TrainingPair::weight).toArray();
    double total = Arrays.stream(weights).sum();
    int[][] covers = new int[rules.size()][];
    double[] waste = new double[rules.size()];
    for (int rule = 0; rule < rules.size(); rule++) {
      int own = rule;
      covers[rule] =
          IntStream.range(0, weights.length)
              .filter(i -> keys.share(own, matches.get(i).a(), matches.get(i).b()))
              .toArray();
      waste[rule] = Math.max(0, pairsOf(rule) - sum(weights, covers[rule]));
    }
    double doubt = BENEFIT_OF_DOUBT * sample.pairsPerPair(sample.forPairs());
    double records = (double) sample.records();
    double budget = PAIRS_PER_RECORD * records + FREE_PAIRS;
    List<BlockingRule> chosen = new ArrayList<>();
    while (chosen.size() < MAX_RULES) {
      int best = -1;
      double bestYield = LEAST_YIELD * total / (records + FREE_PAIRS);
      for (int rule = 0; rule < rules.size(); rule++) {
        double gain = sum(weights, covers[rule]) + (isPlain(rules.get(rule)) ? doubt : 0);
        double yield = gain / (waste[rule] + KEY_COST * records);
        if (yield > bestYield && waste[rule] <= budget && !chosen.contains(rules.get(rule))) {
          best = rule;
          bestYield = yield;
        }
      }
      if (best < 0) {
        break;
      }
      chosen.add(rules.get(best));
      budget -= waste[best];
      Arrays.stream(covers[best]).forEach(match -> weights[match] = 0);
    }
    // Where every rule is too dear, the window still bounds the cheapest.
    return chosen.isEmpty()
        ? List.of(rules.get(Doubles.indexOf(waste, Doubles.min(waste))))
        : chosen;
  }

  private static double sum(double[] weights, int[] places) {
    double sum = 0;
    for (int place : places) {
      sum += weights[place];
    }
    return sum;
  }

  /** About how many pairs of the table share a key. A part of the sample tells that well enough. */
  private double pairsOf(int rule) {
    int count = Math.min(sample.forPairs(), Math.max(PER_STRATUM, sample.forPairs() / 4));
    keys.fill(blocks, rule, count);
    long[] pairs = {0};
    blocks.forEach(block -> pairs[0] += (long) block.size() * (block.size() - 1) / 2);
    return pairs[0] * sample.pairsPerPair(count);
  }
}
