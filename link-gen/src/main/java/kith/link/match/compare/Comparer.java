package kith.link.match.compare;

import com.google.common.collect.Lists;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Compares records whose fields are of these kinds, and whose values are so common. */
public final class Comparer implements Serializable {
  private static final long serialVersionUID = 1;

  private final FieldKind[] kinds;
  private final Frequencies[] frequencies;

  public Comparer(List<FieldKind> kinds, List<CleanRecord> sample) {
    this.kinds = kinds.toArray(FieldKind[]::new);
    frequencies = new Frequencies[kinds.size()];
    Arrays.setAll(
        frequencies,
        field ->
            new Frequencies(
                kinds.get(field), Lists.transform(sample, entry -> entry.value(field))));
  }

  public Comparison compare(CleanRecord a, CleanRecord b) {
    AgreementLevel[] levels = new AgreementLevel[kinds.length];
    double[] shares = new double[kinds.length];
    for (int field = 0; field < kinds.length; field++) {
      Value x = a.value(field);
      Value y = b.value(field);
      shares[field] = 1;
      if (x.isMissing() || y.isMissing()) {
        levels[field] = AgreementLevel.MISSING;
      } else if (x.sameAs(y)) {
        levels[field] = AgreementLevel.SAME;
        shares[field] = frequencies[field].ofValue(x, a == b ? a.own() : a.own() + b.own());
      } else if (x.hash() < y.hash()) { // Which record comes first must not matter.
        compareUnequal(field, a, b, levels, shares);
      } else {
        compareUnequal(field, b, a, levels, shares);
      }
    }
    findSwappedNames(a, b, levels, shares);
    return new Comparison(levels, shares, namesDiffer(a, b, levels));
  }

  private boolean namesDiffer(CleanRecord a, CleanRecord b, AgreementLevel[] levels) {
    int differing = 0;
    for (int field = 0; field < kinds.length; field++) {
      if (kinds[field] == FieldKind.NAME && levels[field].agrees()) {
        return false;
      }
      if (kinds[field] == FieldKind.NAME && levels[field] == AgreementLevel.DIFFERENT) {
        differing += a.value(field).hasSeveralWords() && b.value(field).hasSeveralWords() ? 2 : 1;
      }
    }
    return differing > 1;
  }

  /** Of two spellings the more common is taken for the true one, so its share counts. */
  private void compareUnequal(
      int field, CleanRecord a, CleanRecord b, AgreementLevel[] levels, double[] shares) {
    Value x = a.value(field);
    Value y = b.value(field);
    AgreementLevel level = Levels.of(kinds[field], x, y);
    double share = 0;
    if (level != AgreementLevel.TYPO
        && kinds[field].hasWords()
        && (x.hasSeveralWords() || y.hasSeveralWords())) {
      Words.Overlap overlap =
          Words.compare(kinds[field], frequencies[field], x, a.own(), y, b.own());
      // A space in another place breaks the words, and leaves the spelling close.
      boolean respaced = level.isWhole() && x.words().length != y.words().length;
      if (overlap.level() == AgreementLevel.ALL_WORDS || (overlap.level().agrees() && !respaced)) {
        level = overlap.level();
        share = overlap.share();
      }
    }
    levels[field] = level;
    if (level.agrees()) {
      shares[field] = Math.max(share, Math.max(share(field, a), share(field, b)));
    }
  }

  private void findSwappedNames(
      CleanRecord a, CleanRecord b, AgreementLevel[] levels, double[] shares) {
    for (int first = 0; first < kinds.length; first++) {
      for (int second = first + 1;
          second < kinds.length && isUnmatchedName(first, levels);
          second++) {
        if (isUnmatchedName(second, levels)) {
          compareCrosswise(first, second, a, b, levels, shares);
        }
      }
    }
  }

  private boolean isUnmatchedName(int field, AgreementLevel[] levels) {
    return kinds[field] == FieldKind.NAME && !levels[field].agrees();
  }

  /**
   * A name that the records have in opposite places counts once, for the field where it is more at
   * home. So Brown George has only his surname in common with John Brown.
   */
  private void compareCrosswise(
      int first,
      int second,
      CleanRecord a,
      CleanRecord b,
      AgreementLevel[] levels,
      double[] shares) {
    boolean inOrder = a.value(first).hash() < b.value(first).hash();
    for (int turn = 0; turn < 2; turn++) {
      CleanRecord one = inOrder == (turn == 0) ? a : b;
      CleanRecord other = inOrder == (turn == 0) ? b : a;
      if (Levels.areOneWord(one.value(first), other.value(second))) {
        int home = share(second, other) >= share(first, one) ? second : first;
        levels[home] = AgreementLevel.SWAPPED;
        shares[home] = Math.max(share(first, one), share(second, other));
        int rest = first + second - home;
        levels[rest] = levelOfRest(one.value(second), other.value(first));
        shares[rest] = Math.max(share(second, one), share(first, other));
        return;
      }
    }
  }

  /** The level of the two names that are left when the other two agree crosswise. */
  private static AgreementLevel levelOfRest(Value x, Value y) {
    if (x.isMissing() || y.isMissing()) {
      return AgreementLevel.MISSING;
    }
    return Levels.areOneWord(x, y) ? AgreementLevel.SWAPPED : Levels.of(FieldKind.NAME, x, y);
  }

  private double share(int field, CleanRecord record) {
    return frequencies[field].ofValue(record.value(field), record.own());
  }
}
