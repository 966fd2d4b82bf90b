package kith.link.match.compare;

/**
 * Pairs up the words of two names or texts. A word weighs the logarithm of its rarity, so that two
 * firms which share only "trading" and "ltd" have little in common.
 */
final class Words {
  private static final double MOST = 2 / 3.0;
  private static final double SOME = 1 / 4.0;

  private Words() {}

  /**
   * @param share the chance that a stranger has the words that agree
   */
  record Overlap(AgreementLevel level, double share) {}

  static Overlap compare(
      FieldKind kind, Frequencies frequencies, Value a, int ownA, Value b, int ownB) {
    Value[] wordsA = a.words();
    Value[] wordsB = b.words();
    boolean[] pairedA = new boolean[wordsA.length];
    boolean[] pairedB = new boolean[wordsB.length];
    double agreeing = 0;
    int pairs = 0;
    boolean onlyInitials = true;
    // Equal words pair up first, so that a near one cannot take their place.
    for (boolean equal : new boolean[] {true, false}) {
      for (int i = 0; i < wordsA.length; i++) {
        for (int j = 0; j < wordsB.length && !pairedA[i]; j++) {
          AgreementLevel level =
              pairedB[j] ? AgreementLevel.DIFFERENT : level(kind, wordsA[i], wordsB[j], equal);
          if (level.agrees()) {
            pairedA[i] = true;
            pairedB[j] = true;
            pairs++;
            if (level != AgreementLevel.INITIAL) {
              onlyInitials = false;
              agreeing -=
                  Math.log(
                      equal
                          ? frequencies.ofWord(wordsA[i], ownA + ownB)
                          : Math.max(
                              frequencies.ofWord(wordsA[i], ownA),
                              frequencies.ofWord(wordsB[j], ownB)));
            }
          }
        }
      }
    }
    if (onlyInitials) {
      return new Overlap(AgreementLevel.DIFFERENT, 1);
    }
    double rest =
        unpaired(frequencies, wordsA, pairedA, ownA) + unpaired(frequencies, wordsB, pairedB, ownB);
    double part = 2 * agreeing / (2 * agreeing + rest);
    AgreementLevel level =
        pairs == Math.min(wordsA.length, wordsB.length)
            ? AgreementLevel.ALL_WORDS
            : part >= MOST
                ? AgreementLevel.MOST_WORDS
                : part >= SOME ? AgreementLevel.SOME_WORDS : AgreementLevel.DIFFERENT;
    return new Overlap(level, Math.exp(-agreeing));
  }

  private static AgreementLevel level(FieldKind kind, Value a, Value b, boolean equal) {
    if (equal) {
      return a.sameAs(b) ? AgreementLevel.SAME : AgreementLevel.DIFFERENT;
    }
    AgreementLevel level = Levels.of(kind, a, b);
    return level.isWhole() ? level : AgreementLevel.DIFFERENT;
  }

  private static double unpaired(
      Frequencies frequencies, Value[] words, boolean[] paired, int own) {
    double weight = 0;
    for (int i = 0; i < words.length; i++) {
      weight -= paired[i] ? 0 : Math.log(frequencies.ofWord(words[i], own));
    }
    return weight;
  }
}
