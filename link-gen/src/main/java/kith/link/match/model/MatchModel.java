package kith.link.match.model;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.FieldKind;

/**
 * What was learnt about a table's records. It holds no value from them, and is stored as JSON.
 *
 * <p>It is the model of Fellegi and Sunter (1969), with more than their two classes of pair, and
 * with the hit-miss form of Copas and Hilton (1990). In a class, a field agrees at level l for a
 * reason with probability m(l), and is left to chance with probability m(different). Against two
 * strangers, a field at level l then has the likelihood ratio
 *
 * <pre>m(different) + m(l) / (chance(l) * share)</pre>
 *
 * where share is the part of all records that have the value. Fields are independent within a
 * class.
 *
 * @param classes the first is that of one person's records
 */
public record MatchModel(List<Field> fields, List<PairClass> classes, List<BlockingRule> blocking)
    implements Serializable {
  /**
   * What is the same for one field in all classes.
   *
   * @param chance how often strangers agree at a level, for each time that they agree exactly
   * @param weights the usual evidence of a level for one person against strangers, in bits. It is
   *     for people to read, and plays no part in a score.
   */
  public record Field(
      String name,
      FieldKind kind,
      Map<AgreementLevel, Double> chance,
      Map<AgreementLevel, Double> weights)
      implements Serializable {}

  /**
   * One kind of pair, such as two members of a household.
   *
   * @param levels for each field, m by level
   */
  public record PairClass(
      String name, double pairsPerRecord, List<Map<AgreementLevel, Double>> levels)
      implements Serializable {}

  /** Throws {@link IllegalArgumentException} unless the numbers and rules make a model. */
  public void check() {
    checkArgument(!classes.isEmpty() && !blocking.isEmpty());
    for (Field field : fields) {
      checkArgument(field.chance.values().stream().allMatch(chance -> chance > 0));
    }
    for (PairClass each : classes) {
      checkArgument(each.pairsPerRecord > 0 && each.levels.size() == fields.size());
      for (Map<AgreementLevel, Double> m : each.levels) {
        checkArgument(
            m.getOrDefault(AgreementLevel.DIFFERENT, 0.0) > 0
                && m.values().stream().allMatch(p -> p >= 0 && p <= 1));
      }
    }
    for (BlockingRule rule : blocking) {
      checkArgument(rule.parts().size() == 1 || rule.parts().size() == 2);
      checkArgument(
          rule.parts().stream()
              .allMatch(
                  part -> part.field() >= 0 && part.field() < fields.size() && part.length() >= 0));
    }
  }
}
