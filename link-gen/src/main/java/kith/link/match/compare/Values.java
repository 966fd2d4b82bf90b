package kith.link.match.compare;

/** The level at which two cleaned values agree, for each kind that is not compared by words. */
final class Values {
  /** One error in fewer characters, or two in fewer than twice as many, leave too little. */
  private static final int LEAST_FOR_TYPO = 3;

  private static final double SIMILAR = 0.75;
  private static final int YEAR = 4;
  private static final int DATE = 8;

  private Values() {}

  /** The values must differ, and neither be missing. */
  static AgreementLevel compare(FieldKind kind, String a, String b) {
    return switch (kind) {
      case NAME -> names(a, b);
      case DATE -> dates(a, b);
      case ADDRESS -> addresses(a, b);
      case EMAIL -> emails(a, b);
      case CODE -> codes(a, b);
      case PHONE -> typos(a, b);
      case TEXT -> texts(a, b);
      case CATEGORY -> areOneWord(a, b) ? AgreementLevel.TYPO : AgreementLevel.DIFFERENT;
    };
  }

  /** Whether they are equal, or long enough for one typing error to leave no doubt. */
  static boolean areOneWord(String a, String b) {
    int length = Math.min(a.length(), b.length());
    return length > 1 && Spelling.within(a, b, length > LEAST_FOR_TYPO ? 1 : 0);
  }

  private static AgreementLevel typos(String a, String b) {
    int length = Math.max(a.length(), b.length());
    if (length < LEAST_FOR_TYPO || !Spelling.within(a, b, length < 2 * LEAST_FOR_TYPO ? 1 : 2)) {
      return AgreementLevel.DIFFERENT;
    }
    return Spelling.within(a, b, 1) ? AgreementLevel.TYPO : AgreementLevel.TWO_TYPOS;
  }

  private static AgreementLevel texts(String a, String b) {
    AgreementLevel typos = typos(a, b);
    return typos.agrees() || Spelling.similarity(a, b) < SIMILAR ? typos : AgreementLevel.SIMILAR;
  }

  private static AgreementLevel names(String a, String b) {
    if (Math.min(a.length(), b.length()) == 1) {
      return a.charAt(0) == b.charAt(0) ? AgreementLevel.INITIAL : AgreementLevel.DIFFERENT;
    }
    AgreementLevel spelling = texts(a, b);
    return spelling != AgreementLevel.TYPO
            && a.indexOf(' ') < 0
            && b.indexOf(' ') < 0
            && Nicknames.match(a, b)
        ? AgreementLevel.NICKNAME
        : spelling;
  }

  /** Dates are eight digits, year first. They need not be days of the calendar. */
  private static AgreementLevel dates(String a, String b) {
    if (a.length() == DATE && b.length() == DATE && a.regionMatches(0, b, 0, YEAR)) {
      if (a.endsWith("0101") || b.endsWith("0101")) {
        return AgreementLevel.FILLER;
      }
      if (a.regionMatches(YEAR, b, YEAR + 2, 2) && a.regionMatches(YEAR + 2, b, YEAR, 2)) {
        return AgreementLevel.DAY_AND_MONTH;
      }
    }
    return typos(a, b);
  }

  /** An address is its street as one word, and then its numbers. */
  private static AgreementLevel addresses(String a, String b) {
    int endA = endOfStreet(a);
    int endB = endOfStreet(b);
    boolean sameNumbers =
        a.length() - endA == b.length() - endB && a.regionMatches(endA, b, endB, a.length() - endA);
    AgreementLevel street =
        endA == endB && a.regionMatches(0, b, 0, endA)
            ? AgreementLevel.SAME
            : texts(a.substring(0, endA), b.substring(0, endB));
    if (sameNumbers || !street.agrees()) {
      return street;
    }
    // One may leave out the flat, or every number.
    return a.startsWith(b.substring(endB) + " ", endA)
            || b.startsWith(a.substring(endA) + " ", endB)
        ? AgreementLevel.ALL_WORDS
        : AgreementLevel.OTHER_NUMBER;
  }

  private static int endOfStreet(String address) {
    int space = address.indexOf(' ');
    return space < 0 ? address.length() : space;
  }

  private static AgreementLevel emails(String a, String b) {
    AgreementLevel typos = typos(a, b);
    int at = a.indexOf('@');
    return !typos.agrees() && at > 0 && a.regionMatches(0, b, 0, at + 1)
        ? AgreementLevel.MAILBOX
        : typos;
  }

  private static AgreementLevel codes(String a, String b) {
    AgreementLevel typos = typos(a, b);
    int half = Math.max(a.length(), b.length()) / 2;
    return !typos.agrees() && half > 1 && a.regionMatches(0, b, 0, half)
        ? AgreementLevel.SAME_START
        : typos;
  }
}
