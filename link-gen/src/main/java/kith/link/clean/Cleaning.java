package kith.link.clean;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Ordering;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kith.table.value.Letters;

/** What a link's {@code clean} setting removes from its keys before they are compared. */
public enum Cleaning {
  ALPHANUMERIC,
  DIGITS,
  NAME,
  ADDRESS;

  private static final CharMatcher APOSTROPHE = CharMatcher.anyOf("'’`´ʼ");

  /** Gives a key's clean spelling, which is empty if nothing is left. */
  public interface Cleaner extends Serializable {
    String clean(String text);
  }

  /** As a config writes it. */
  public String label() {
    return Ascii.toLowerCase(name());
  }

  /** Whether it knows words. Such a cleaning also ignores letter case. */
  public boolean hasWords() {
    return this == NAME || this == ADDRESS;
  }

  public Cleaner cleaner() {
    return cleaner(List.of(), "");
  }

  /** With more words, from the lines of a user's file. */
  public Cleaner cleaner(List<String> lines, String file) {
    WordList words = hasWords() ? WordList.builtIn(label() + ".txt") : new WordList();
    words.add(lines, file);
    return switch (this) {
      case ALPHANUMERIC ->
          text ->
              Letters.retain(
                  Letters.compatible(text), c -> Letters.isDigit(c) || Letters.isLetter(c));
      case DIGITS -> text -> Letters.retain(Letters.compatible(text), Letters::isDigit);
      // Sorting makes "Rossi, Mario" and "Mario Rossi" agree.
      case NAME ->
          text ->
              String.join(
                  " ", Ordering.natural().sortedCopy(joinInitials(wordsOfName(text, words))));
      case ADDRESS -> text -> Addresses.clean(text, words);
    };
  }

  /** Each word that starts a spelling of its built-in list. It leaves any other word as it is. */
  public Set<String> listedWords() {
    return WordList.builtIn(label() + ".txt").firstWords();
  }

  /** As {@link #NAME}, but the words stay in their order. */
  public static Cleaner nameAsWritten() {
    WordList words = WordList.builtIn(NAME.label() + ".txt");
    return text -> String.join(" ", wordsOfName(text, words));
  }

  /** As {@link #ALPHANUMERIC}, but also in lower case and without accents. */
  public static Cleaner plainCode() {
    Cleaner alphanumeric = ALPHANUMERIC.cleaner();
    return text -> alphanumeric.clean(Letters.plain(text));
  }

  /** J.P. is JP, and is not P.J. */
  private static List<String> joinInitials(List<String> words) {
    List<String> joined = new ArrayList<>();
    boolean afterInitial = false;
    for (String word : words) {
      boolean initial = word.length() == 1 && Letters.isLetter(word.charAt(0));
      joined.add(initial && afterInitial ? joined.remove(joined.size() - 1) + word : word);
      afterInitial = initial;
    }
    return joined;
  }

  private static List<String> wordsOfName(String text, WordList list) {
    List<String> words =
        list.standardise(
            Letters.words(Letters.plain(APOSTROPHE.removeFrom(text))),
            (role, before, after) -> false);
    words.removeIf("#"::equals);
    return words;
  }
}
