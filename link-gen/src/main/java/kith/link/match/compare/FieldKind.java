package kith.link.match.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;

/** What a column holds, which decides how its values are cleaned and compared. */
public enum FieldKind {
  NAME(
      AgreementLevel.TYPO,
      AgreementLevel.TWO_TYPOS,
      AgreementLevel.NICKNAME,
      AgreementLevel.INITIAL,
      AgreementLevel.SWAPPED,
      AgreementLevel.SIMILAR,
      AgreementLevel.ALL_WORDS,
      AgreementLevel.MOST_WORDS,
      AgreementLevel.SOME_WORDS),
  DATE(
      AgreementLevel.TYPO,
      AgreementLevel.TWO_TYPOS,
      AgreementLevel.DAY_AND_MONTH,
      AgreementLevel.FILLER),
  ADDRESS(
      AgreementLevel.TYPO,
      AgreementLevel.TWO_TYPOS,
      AgreementLevel.SIMILAR,
      AgreementLevel.ALL_WORDS,
      AgreementLevel.OTHER_NUMBER),
  PHONE(AgreementLevel.TYPO, AgreementLevel.TWO_TYPOS),
  EMAIL(AgreementLevel.TYPO, AgreementLevel.TWO_TYPOS, AgreementLevel.MAILBOX),
  CODE(AgreementLevel.TYPO, AgreementLevel.TWO_TYPOS, AgreementLevel.SAME_START),
  TEXT(
      AgreementLevel.TYPO,
      AgreementLevel.TWO_TYPOS,
      AgreementLevel.SIMILAR,
      AgreementLevel.ALL_WORDS,
      AgreementLevel.MOST_WORDS,
      AgreementLevel.SOME_WORDS),
  CATEGORY(AgreementLevel.TYPO);

  private final ImmutableSet<AgreementLevel> levels;

  FieldKind(AgreementLevel... inexact) {
    levels = Sets.immutableEnumSet(AgreementLevel.SAME, inexact);
  }

  /** The ways in which two of its values can agree. */
  public ImmutableSet<AgreementLevel> levels() {
    return levels;
  }

  /** As a config writes it. */
  @JsonValue
  public String label() {
    return Ascii.toLowerCase(name());
  }

  /** Whether its values are words with spaces between them, each common or rare by itself. */
  public boolean hasWords() {
    return this == NAME || this == TEXT;
  }
}
