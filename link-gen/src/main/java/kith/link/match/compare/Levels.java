package kith.link.match.compare;

import com.google.common.primitives.Chars;

/**
 * The level at which two values of a kind agree as wholes. {@link Words} takes them word by word.
 */
final class Levels {
  /** One error in fewer characters, or two in fewer than twice as many, leave too little. */
  private static final int LEAST_FOR_TYPO = 3;

  private static final double SIMILAR = 0.75;
  private static final int YEAR = 4;
  private static final int DATE = 8;
  private static final Value FIRST_OF_JANUARY = Value.of("0101");

  private Levels() {}

  /** The values must differ, and neither be missing. */
  static AgreementLevel of(FieldKind kind, Value a, Value b) {
    return switch (kind) {
      case NAME -> names(a, b);
      case DATE -> dates(a, b);
      case ADDRESS -> addresses(a, b);
      case EMAIL -> orSameStart(a, b, Chars.indexOf(a.chars, '@') + 1, AgreementLevel.MAILBOX);
      case CODE ->
          orSameStart(a, b, Math.max(a.length(), b.length()) / 2, AgreementLevel.SAME_START);
      case PHONE -> typos(a, b);
      case TEXT -> texts(a, b);
      case CATEGORY -> areOneWord(a, b) ? AgreementLevel.TYPO : AgreementLevel.DIFFERENT;
    };
  }

  /** Whether they are equal, or long enough for one typing error to leave no doubt. */
  static boolean areOneWord(Value a, Value b) {
    int length = Math.min(a.length(), b.length());
    return length > 1 && Spelling.within(a, b, length > LEAST_FOR_TYPO ? 1 : 0);
  }

  private static AgreementLevel typos(Value a, Value b) {
    int length = Math.max(a.length(), b.length());
    if (length < LEAST_FOR_TYPO || !Spelling.within(a, b, length < 2 * LEAST_FOR_TYPO ? 1 : 2)) {
      return AgreementLevel.DIFFERENT;
    }
    return Spelling.within(a, b, 1) ? AgreementLevel.TYPO : AgreementLevel.TWO_TYPOS;
  }

  private static AgreementLevel orSameStart(Value a, Value b, int start, AgreementLevel level) {
    AgreementLevel typos = typos(a, b);
    return !typos.agrees() && start > 1 && a.sameAt(0, b, 0, start) ? level : typos;
  }

  private static AgreementLevel texts(Value a, Value b) {
    AgreementLevel typos = typos(a, b);
    return !typos.agrees() && Spelling.haveInCommon(a, b, SIMILAR) ? AgreementLevel.SIMILAR : typos;
  }

  private static AgreementLevel names(Value a, Value b) {
    if (Math.min(a.length(), b.length()) == 1) {
      return a.sameAt(0, b, 0, 1) ? AgreementLevel.INITIAL : AgreementLevel.DIFFERENT;
    }
    AgreementLevel spelling = texts(a, b);
    return spelling != AgreementLevel.TYPO
            && !a.hasSeveralWords()
            && !b.hasSeveralWords()
            && Nicknames.match(a, b)
        ? AgreementLevel.NICKNAME
        : spelling;
  }

  static boolean isFirstOfJanuary(Value date) {
    return date.sameAt(YEAR, FIRST_OF_JANUARY, 0, DATE - YEAR);
  }

  /** Dates are eight digits, year first. They need not be days of the calendar. */
  private static AgreementLevel dates(Value a, Value b) {
    if (a.length() == DATE && b.length() == DATE && a.sameAt(0, b, 0, YEAR)) {
      if (isFirstOfJanuary(a) || isFirstOfJanuary(b)) {
        return AgreementLevel.FILLER;
      }
      if (a.sameAt(YEAR, b, YEAR + 2, 2) && a.sameAt(YEAR + 2, b, YEAR, 2)) {
        return AgreementLevel.DAY_AND_MONTH;
      }
    }
    return typos(a, b);
  }

  /** An address is its street as one word, and then its numbers. */
  private static AgreementLevel addresses(Value a, Value b) {
    AgreementLevel street =
        a.space == b.space && a.sameAt(0, b, 0, a.space)
            ? AgreementLevel.SAME
            : texts(a.part(0, a.space), b.part(0, b.space));
    int numbersA = a.length() - a.space;
    int numbersB = b.length() - b.space;
    int shorter = Math.min(numbersA, numbersB);
    if (!street.agrees() || !a.sameAt(a.space, b, b.space, shorter)) {
      return street.agrees() ? AgreementLevel.OTHER_NUMBER : street;
    }
    if (numbersA == numbersB) {
      return street;
    }
    // One may leave out the flat, or every number.
    Value longer = numbersA > numbersB ? a : b;
    return longer.chars[longer.space + shorter] == ' '
        ? AgreementLevel.ALL_WORDS
        : AgreementLevel.OTHER_NUMBER;
  }
}
