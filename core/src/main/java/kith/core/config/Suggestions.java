package kith.core.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Turns an unknown name into a message that lists the known ones, and offers one that is close. */
public final class Suggestions {
  private Suggestions() {}

  /** The rest of a sentence such as "unknown link 'crad'". */
  public static String among(String unknown, Collection<String> known) {
    String lower = unknown.toLowerCase(Locale.ROOT);
    ToIntFunction<String> distance =
        name ->
            LevenshteinDistance.getDefaultInstance().apply(lower, name.toLowerCase(Locale.ROOT));
    String all = String.join(", ", known);
    return known.stream()
        .filter(name ->
            2 * distance.applyAsInt(name) <= Math.max(name.length(), lower.length())
                || letters(name).equals(letters(lower)))
        .min(Comparator.comparingInt(distance))
        .map(nearest -> "; did you mean '" + nearest + "'? Known: " + all)
        .orElse(known.isEmpty() ? "; there are none" : ". Known: " + all);
  }

  /** Two swapped letters are far apart in a short word, and still the same letters. */
  private static List<Integer> letters(String word) {
    return word.chars().sorted().boxed().toList();
  }
}
