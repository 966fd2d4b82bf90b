package kith.link.match.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;

/** How far two values of a field agree. A model learns what each level is worth. */
public enum AgreementLevel {
  SAME("the same", true),
  TYPO("one typing error", true),
  NICKNAME("a nickname or short form", true),
  SWAPPED("in the other name's place", true),
  DAY_AND_MONTH("day and month swapped", true),
  FILLER("1 January of the same year", true),
  INITIAL("an initial", true),
  TWO_TYPOS("two typing errors", true),
  ALL_WORDS("all words of the shorter", false),
  SIMILAR("similar", false),
  MOST_WORDS("most words", false),
  SOME_WORDS("some words", false),
  OTHER_NUMBER("another number in the street", false),
  MAILBOX("the same before the @", false),
  SAME_START("the same start", false),
  DIFFERENT("different", false),
  MISSING("missing", false);

  public static final ImmutableList<AgreementLevel> ALL = ImmutableList.copyOf(values());

  private final String words;
  private final boolean whole;

  AgreementLevel(String words, boolean whole) {
    this.words = words;
    this.whole = whole;
  }

  public String words() {
    return words;
  }

  /** Whether the values are spellings of one whole, rather than two that have a part in common. */
  public boolean isWhole() {
    return whole;
  }

  /** Whether the two values have anything in common. */
  public boolean agrees() {
    return this != DIFFERENT && this != MISSING;
  }

  /** As files write it. */
  @JsonValue
  public String label() {
    return Ascii.toLowerCase(name());
  }

  /** Its place in {@link #ALL}. */
  @SuppressWarnings("EnumOrdinal") // It indexes arrays, and is never stored.
  public int index() {
    return ordinal();
  }
}
