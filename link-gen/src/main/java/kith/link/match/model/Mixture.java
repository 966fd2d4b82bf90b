package kith.link.match.model;

import com.google.common.math.DoubleMath;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.Comparison;
import kith.link.match.compare.FieldKind;

/** The numbers of a {@link MatchModel} in arrays, and the probabilities that follow from them. */
public final class Mixture implements Serializable {
  /** The class of one person's records. */
  static final int PERSON = 0;

  static final int LEVELS = AgreementLevel.ALL.size();
  static final int DIFFERENT = AgreementLevel.DIFFERENT.index();

  private static final long serialVersionUID = 1;

  /** A code identifies if this part of the pairs who share it for a reason are one person. */
  private static final double OWN_CODE = 0.9;

  /** For each class, the odds of a random pair being in it against being strangers. */
  final double[] odds;

  /** By class, field and level. */
  final double[][][] m;

  private final double[][] chance;

  /** The codes that relatives hardly share, such as a tax number. They can outweigh the names. */
  private final int[] identifiers;

  /** For a table of so many distinct records. */
  public Mixture(MatchModel model, long records) {
    odds =
        model.classes().stream()
            .mapToDouble(each -> 2 * each.pairsPerRecord() / Math.max(1, records))
            .toArray();
    m =
        model.classes().stream()
            .map(each ->
                each.levels().stream().map(levels -> toArray(levels, 0)).toArray(double[][]::new))
            .toArray(double[][][]::new);
    chance =
        model.fields().stream().map(field -> toArray(field.chance(), 1)).toArray(double[][]::new);
    identifiers =
        IntStream.range(0, chance.length)
            .filter(field -> model.fields().get(field).kind() == FieldKind.CODE && isOwnCode(field))
            .toArray();
  }

  private boolean isOwnCode(int field) {
    double[] sharing =
        IntStream.range(0, odds.length)
            .mapToDouble(each -> odds[each] * m[each][field][AgreementLevel.SAME.index()])
            .toArray();
    return sharing[PERSON] > OWN_CODE * Arrays.stream(sharing).sum();
  }

  private static double[] toArray(Map<AgreementLevel, Double> byLevel, double otherwise) {
    return AgreementLevel.ALL.stream()
        .mapToDouble(level -> byLevel.getOrDefault(level, otherwise))
        .toArray();
  }

  int classes() {
    return odds.length;
  }

  /** One over the chance that strangers agree as these two do; 0 if they do not. */
  double rarity(Comparison pair, int field) {
    AgreementLevel level = pair.level(field);
    return level.agrees() ? 1 / (chance[field][level.index()] * pair.share(field)) : 0;
  }

  /** A field's evidence for one person against strangers, in bits. */
  public double weight(Comparison pair, int field) {
    AgreementLevel level = pair.level(field);
    double[] own = m[PERSON][field];
    return level == AgreementLevel.MISSING
        ? 0
        : DoubleMath.log2(own[DIFFERENT] + own[level.index()] * rarity(pair, field));
  }

  /** The probability that two records are of one person. */
  public double probability(Comparison pair) {
    if (pair.namesDiffer()
        && Arrays.stream(identifiers).noneMatch(field -> pair.level(field).isWhole())) {
      return 0;
    }
    double[] ratios = new double[classes()];
    Arrays.fill(ratios, 1);
    for (int field = 0; field < chance.length; field++) {
      if (pair.level(field) != AgreementLevel.MISSING) {
        int level = pair.level(field).index();
        double rarity = rarity(pair, field);
        for (int pairClass = 0; pairClass < ratios.length; pairClass++) {
          double[] own = m[pairClass][field];
          ratios[pairClass] *= own[DIFFERENT] + own[level] * rarity;
        }
      }
    }
    return posterior(ratios);
  }

  /**
   * The probability that two sets of records, each of one person, are of the same. A field agrees
   * as well as it does on average between the sets, so one record may lend the name and another the
   * date. For it to differ in one person, every record of one set must be wrong. Errors are often
   * copied from record to record, so n of them count as the square root of n.
   *
   * @param pairs each record of one set with each of the other
   * @param fewest for each field, how many records have it in the set where fewer do
   */
  double probability(List<Comparison> pairs, int[] fewest) {
    double[] ratios = new double[classes()];
    Arrays.fill(ratios, 1);
    double[] agreeing = new double[classes()];
    for (int field = 0; field < fewest.length; field++) {
      Arrays.fill(agreeing, 0);
      int present = 0;
      boolean anyInFull = false;
      for (Comparison pair : pairs) {
        anyInFull |=
            pair.level(field) != AgreementLevel.MISSING
                && pair.level(field) != AgreementLevel.INITIAL;
      }
      for (Comparison pair : pairs) {
        // An initial must not reconcile two names that are there in full, and differ.
        if (anyInFull && pair.level(field) == AgreementLevel.INITIAL) {
          continue;
        }
        present += pair.level(field) == AgreementLevel.MISSING ? 0 : 1;
        double rarity = rarity(pair, field);
        for (int pairClass = 0; pairClass < ratios.length && rarity > 0; pairClass++) {
          agreeing[pairClass] += m[pairClass][field][pair.level(field).index()] * rarity;
        }
      }
      for (int pairClass = 0; pairClass < ratios.length && present > 0; pairClass++) {
        double differing = m[pairClass][field][DIFFERENT];
        ratios[pairClass] *=
            agreeing[pairClass] / present
                + (pairClass == PERSON
                    ? StrictMath.pow(differing, Math.sqrt(Math.max(1, fewest[field])))
                    : differing);
      }
    }
    return posterior(ratios);
  }

  private double posterior(double[] ratios) {
    double others = 1;
    for (int pairClass = PERSON + 1; pairClass < ratios.length; pairClass++) {
      others += odds[pairClass] * ratios[pairClass];
    }
    return 1 / (1 + others / (odds[PERSON] * ratios[PERSON]));
  }
}
