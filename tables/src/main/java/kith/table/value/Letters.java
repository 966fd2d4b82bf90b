package kith.table.value;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Reduces text to plain letters and digits, in any script. */
public final class Letters {
  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");

  /** Unicode does not take these Latin letters apart into a base and an accent. */
  private static final ImmutableMap<String, String> UNDECOMPOSED =
      ImmutableMap.of(
          "ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "æ", "ae", "œ", "oe", "þ", "th");

  private static final ImmutableSet<String> ORDINAL_ENDINGS =
      ImmutableSet.of("st", "nd", "rd", "th");

  private Letters() {}

  /** The text with its digits in ASCII, and wide or joined letters as ordinary ones. */
  public static String compatible(String text) {
    if (Folding.isPrintableAscii(text)) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFKC)
        .codePoints()
        .forEach(
            c -> plain.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
    return plain.toString();
  }

  /** The text in lower case and without accents. */
  public static String plain(String text) {
    if (Folding.isPrintableAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    String folded = Folding.fold(compatible(text), false);
    String bare = ACCENTS.matcher(Normalizer.normalize(folded, Normalizer.Form.NFD)).replaceAll("");
    for (Map.Entry<String, String> letter : UNDECOMPOSED.entrySet()) {
      bare = bare.replace(letter.getKey(), letter.getValue());
    }
    return bare;
  }

  /** Many scripts write their vowels as marks, so those count as letters. */
  public static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z')
        || Character.isLetter(c)
        || Character.getType(c) == Character.NON_SPACING_MARK
        || Character.getType(c) == Character.COMBINING_SPACING_MARK;
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  public static String retain(String text, IntPredicate wanted) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
      c = text.codePointAt(i);
      if (wanted.test(c)) {
        kept.appendCodePoint(c);
      }
    }
    return kept.toString();
  }

  /** Cuts {@link #plain} text into runs of letters, runs of digits, ordinals such as 5th, and #. */
  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end) {
      int first = text.codePointAt(start);
      end = start + Character.charCount(first);
      if (isDigit(first)) {
        end = endOfRun(text, start, Letters::isDigit);
        int endOfSuffix = endOfRun(text, end, Letters::isLetter);
        end =
            endOfSuffix == end + 2 && ORDINAL_ENDINGS.contains(text.substring(end, endOfSuffix))
                ? endOfSuffix
                : end;
      } else if (isLetter(first)) {
        end = endOfRun(text, start, Letters::isLetter);
      } else if (first != '#') {
        continue;
      }
      words.add(text.substring(start, end));
    }
    return words;
  }

  private static int endOfRun(String text, int start, IntPredicate member) {
    int end = start;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (!member.test(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }
}
