package kith.link.match.model;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.Comparison;

/**
 * Fits the classes of a {@link MatchModel} to unlabelled pairs (Dempster, Laird and Rubin, 1977).
 * Strangers need no fitting, so the pairs that blocking leaves out, which are nearly all strangers,
 * need not be seen. A round costs pairs * classes * fields.
 */
final class ExpectationMaximisation {
  private static final int MAX_ROUNDS = 60;

  /** It ends when a round moves the pairs between the classes by less than this part of them. */
  private static final double TOLERANCE = 1e-3;

  /** The starting values count as so many pairs, which steadies a small sample. */
  private static final double PRIOR_PAIRS = 5;

  /**
   * A class this small beside that of one person would only collect that one's worst-typed pairs.
   */
  private static final double LEAST_CLASS = 0.02;

  private final MatchModel start;
  private final PairClasses limits;
  private final long records;
  private final double usualWeight;
  private final Mixture mixture;
  private final Mixture prior;
  private final int fields;
  private final double[] weights;
  private final BitSet namesDiffer = new BitSet();

  // These have an entry for each field of each pair.
  private final byte[] levels;
  private final double[] rarities;

  /** {@code usualWeight} is that of a pair that was certain to be taken if its records were. */
  ExpectationMaximisation(
      MatchModel start,
      PairClasses limits,
      long records,
      List<TrainingPair> pairs,
      double usualWeight) {
    this.start = start;
    this.limits = limits;
    this.records = records;
    this.usualWeight = usualWeight;
    mixture = new Mixture(start, records);
    prior = new Mixture(start, records);
    fields = start.fields().size();
    weights = pairs.stream().mapToDouble(pair -> pair.weight() / usualWeight).toArray();
    levels = new byte[pairs.size() * fields];
    rarities = new double[levels.length];
    for (int i = 0; i < levels.length; i++) {
      Comparison pair = pairs.get(i / fields).comparison();
      namesDiffer.set(i / fields, pair.namesDiffer());
      levels[i] = (byte) pair.level(i % fields).index();
      rarities[i] = mixture.rarity(pair, i % fields);
    }
  }

  List<MatchModel.PairClass> fit() {
    double[] before = new double[mixture.classes()];
    for (int round = 0; round < MAX_ROUNDS; round++) {
      double[][][] counts = new double[mixture.classes()][fields][Mixture.LEVELS];
      double[] sizes = expect(counts);
      maximise(sizes, counts);
      double moved = 0;
      for (int pairClass = 0; pairClass < sizes.length; pairClass++) {
        moved +=
            Math.abs(sizes[pairClass] - before[pairClass])
                / (1 + sizes[pairClass] + sizes[Mixture.PERSON]);
      }
      if (moved < TOLERANCE) {
        break;
      }
      before = sizes;
    }
    return IntStream.range(0, mixture.classes()).mapToObj(this::describe).toList();
  }

  /** Shares each pair among the classes, and each agreement between a reason and chance. */
  private double[] expect(double[][][] counts) {
    int missing = AgreementLevel.MISSING.index();
    double[] sizes = new double[mixture.classes()];
    double[] odds = new double[sizes.length];
    for (int pair = 0; pair < weights.length; pair++) {
      int first = pair * fields;
      double total = 1;
      for (int pairClass = 0; pairClass < sizes.length; pairClass++) {
        double product =
            pairClass == Mixture.PERSON && namesDiffer.get(pair) ? 0 : mixture.odds[pairClass];
        double[][] m = mixture.m[pairClass];
        for (int field = 0; field < fields; field++) {
          int level = levels[first + field];
          product *=
              level == missing
                  ? 1
                  : m[field][Mixture.DIFFERENT] + m[field][level] * rarities[first + field];
        }
        odds[pairClass] = product;
        total += product;
      }
      for (int pairClass = 0; pairClass < sizes.length; pairClass++) {
        double part = weights[pair] * odds[pairClass] / total;
        sizes[pairClass] += part;
        double[][] m = mixture.m[pairClass];
        for (int field = 0; field < fields && part > 1e-6; field++) {
          int level = levels[first + field];
          if (level != missing) {
            double reason = m[field][level] * rarities[first + field];
            double byChance =
                reason == 0
                    ? part
                    : part * m[field][Mixture.DIFFERENT] / (m[field][Mixture.DIFFERENT] + reason);
            counts[pairClass][field][level] += part - byChance;
            counts[pairClass][field][Mixture.DIFFERENT] += byChance;
          }
        }
      }
    }
    return sizes;
  }

  private void maximise(double[] sizes, double[][][] counts) {
    for (int pairClass = 0; pairClass < sizes.length; pairClass++) {
      // Half a pair keeps a class alive that the sample happens to lack.
      double size = sizes[pairClass] < LEAST_CLASS * sizes[Mixture.PERSON] ? 0 : sizes[pairClass];
      mixture.odds[pairClass] = 2 * (size + 0.5) * usualWeight / records / records;
      for (int field = 0; field < fields; field++) {
        double[] count = counts[pairClass][field];
        double total = PRIOR_PAIRS + Arrays.stream(count).sum();
        double[] m = mixture.m[pairClass][field];
        m[Mixture.DIFFERENT] = 1;
        for (AgreementLevel level : start.fields().get(field).kind().levels()) {
          int at = level.index();
          m[at] =
              limits.limit(
                  pairClass,
                  field,
                  level,
                  (count[at] + PRIOR_PAIRS * prior.m[pairClass][field][at]) / total);
          m[Mixture.DIFFERENT] -= m[at];
        }
        double excess = Math.max(0, m[Mixture.DIFFERENT] - limits.mostDifferent(pairClass, field));
        m[Mixture.DIFFERENT] -= excess;
        m[AgreementLevel.SAME.index()] += excess;
      }
    }
  }

  private MatchModel.PairClass describe(int pairClass) {
    List<Map<AgreementLevel, Double>> byField = new ArrayList<>();
    for (double[] m : mixture.m[pairClass]) {
      byField.add(
          Maps.toMap(
              Iterables.filter(AgreementLevel.ALL, level -> m[level.index()] > 0),
              level -> m[level.index()]));
    }
    return new MatchModel.PairClass(
        start.classes().get(pairClass).name(), mixture.odds[pairClass] * records / 2, byField);
  }
}
