package kith.core.config;

import java.util.Collection;
import java.util.Comparator;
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
    // A slip changes a letter or two. A word that is cut short, or goes on, is close too.
    return known.stream()
        .filter(
            name ->
                distance.applyAsInt(name)
                            <= Math.max(lower.length() > 3 ? 2 : 1, lower.length() / 3)
                        && distance.applyAsInt(name) < name.length()
                    || (Math.min(name.length(), lower.length()) > 2
                        && (name.toLowerCase(Locale.ROOT).startsWith(lower)
                            || lower.startsWith(name.toLowerCase(Locale.ROOT)))))
        .min(Comparator.comparingInt(distance))
        .map(nearest -> "; did you mean '" + nearest + "'? Known: " + all)
        .orElse(known.isEmpty() ? "; there are none" : ". Known: " + all);
  }
}
