package kith.link.match.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Which given names are forms of one another. */
final class Nicknames {
  /** A shorter start, such as Jo, fits too many names to count without being listed. */
  private static final int LEAST_START = 3;

  /** For each two forms of one name, the sum of their hashes. */
  private static final LongSet PAIRS = read();

  private Nicknames() {}

  private static LongSet read() {
    LongSet pairs = new LongOpenHashSet();
    try {
      for (String line :
          Resources.readLines(Resources.getResource(Nicknames.class, "nicknames.txt"), UTF_8)) {
        Value[] forms = line.startsWith("#") ? new Value[0] : Value.of(line).words();
        for (Value one : forms) {
          for (Value other : forms) {
            pairs.add(one.hash() + other.hash());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pairs;
  }

  static boolean match(Value a, Value b) {
    int shorter = Math.min(a.length(), b.length());
    return (shorter >= LEAST_START && a.sameAt(0, b, 0, shorter))
        || PAIRS.contains(a.hash() + b.hash());
  }
}
