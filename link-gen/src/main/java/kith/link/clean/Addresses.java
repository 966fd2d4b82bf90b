package kith.link.clean;

import com.google.common.base.CharMatcher;
import java.util.List;
import kith.table.value.Letters;

/**
 * Spells a street address as its words, its numbers and its flat, in that order, wherever each was
 * written. The words are run together, so that John's Road and Johns Road agree.
 */
final class Addresses {
  /** A longer number is a postcode. */
  private static final int HOUSE_DIGITS = 4;

  private Addresses() {}

  static String clean(String text, WordList list) {
    StringBuilder street = new StringBuilder();
    StringBuilder numbers = new StringBuilder();
    StringBuilder flat = new StringBuilder();
    StringBuilder lastNumber = null;
    boolean afterFlatMarker = false;
    for (String word : list.standardise(Letters.words(Letters.plain(text)), Addresses::marks)) {
      if (word.equals(WordList.FLAT)) {
        afterFlatMarker = true;
      } else if (word.equals(WordList.NUMBER) || word.equals("#")) {
        lastNumber = null;
      } else if (isNumber(word) || (afterFlatMarker && word.length() == 1)) {
        lastNumber = afterFlatMarker ? flat : numbers;
        lastNumber.append(' ').append(withoutLeadingZeros(word));
        afterFlatMarker = false;
      } else {
        // A single letter belongs to the number before it, as in 12 A.
        (lastNumber != null && word.length() == 1 ? lastNumber.append(' ') : street).append(word);
        lastNumber = null;
        afterFlatMarker = false;
      }
    }
    return street.append(numbers).append(flat).toString().strip();
  }

  /** Flat Lane is a street, and the N of 12 N 34 St is north. */
  private static boolean marks(String role, List<String> before, List<String> after) {
    String next = after.isEmpty() ? "" : after.get(0);
    if (role.equals(WordList.FLAT)) {
      return isNumber(next)
          || next.length() == 1
          || (after.size() > 1
              && next.length() <= 3
              && next.startsWith("n")
              && isNumber(after.get(1)));
    }
    return isNumber(next) && next.length() <= HOUSE_DIGITS && !endsInHouseNumber(before);
  }

  private static boolean endsInHouseNumber(List<String> words) {
    int last = words.size() - 1;
    int marker = last > 1 && words.get(last - 1).equals(WordList.NUMBER) ? last - 2 : last - 1;
    return last >= 0
        && isNumber(words.get(last))
        && !(marker >= 0 && words.get(marker).equals(WordList.FLAT));
  }

  private static boolean isNumber(String word) {
    return !word.isEmpty() && Letters.isDigit(word.charAt(word.length() - 1));
  }

  private static String withoutLeadingZeros(String word) {
    String trimmed = CharMatcher.is('0').trimLeadingFrom(word);
    return trimmed.isEmpty() ? "0" : trimmed;
  }
}
