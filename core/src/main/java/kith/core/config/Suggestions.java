package kith.core.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Turns an unknown name into a message that offers the nearest known one. */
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
        .min(Comparator.comparingInt(distance))
        .map(nearest -> "; did you mean '" + nearest + "'? Known: " + all)
        .orElse("; there are none");
  }
}
