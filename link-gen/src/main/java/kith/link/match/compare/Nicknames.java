package kith.link.match.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Which given names are forms of one another. */
final class Nicknames {
  /** A shorter start, such as Jo, fits too many names to count without being listed. */
  private static final int LEAST_START = 3;

  private static final ImmutableSetMultimap<String, String> FORMS = read();

  private Nicknames() {}

  private static ImmutableSetMultimap<String, String> read() {
    ImmutableSetMultimap.Builder<String, String> forms = ImmutableSetMultimap.builder();
    try {
      for (String line :
          Resources.readLines(Resources.getResource(Nicknames.class, "nicknames.txt"), UTF_8)) {
        if (!line.startsWith("#")) {
          List<String> names = Splitter.on(' ').splitToList(line);
          names.forEach(name -> forms.putAll(name, names));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return forms.build();
  }

  static boolean match(String a, String b) {
    return (Math.min(a.length(), b.length()) >= LEAST_START && (a.startsWith(b) || b.startsWith(a)))
        || FORMS.containsEntry(a, b);
  }
}
