package kith.profile.gather;

import com.google.common.primitives.Doubles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What holds a community together. A key's strength is its probability times the pairs of members
 * that it joins.
 *
 * @param links each link's share of all strength, as text
 * @param keys the strongest keys, each with the members who hold it, as text
 */
public record MainLinks(String links, String keys) implements Serializable {
  private static final int SHOWN = 3;

  /** Sums the keys of one community after another. */
  static final class Builder {
    private final List<String> linkNames;
    private final double[] linkStrengths;
    private final List<Key> strongest = new ArrayList<>();

    private record Key(int link, String label, int members, double strength) {}

    private static final Comparator<Key> STRONGEST_FIRST =
        Comparator.comparingDouble(Key::strength)
            .reversed()
            .thenComparingInt(Key::link)
            .thenComparing(Key::label)
            .thenComparingInt(Key::members);

    Builder(List<String> linkNames) {
      this.linkNames = linkNames;
      this.linkStrengths = new double[linkNames.size()];
    }

    /** Adds strength that has no key to show, such as a listed pair's. */
    void add(int link, double strength) {
      linkStrengths[link] += strength;
    }

    void addKey(
        int link, double probability, int members, java.util.function.Supplier<String> label) {
      double strength = probability * members * (members - 1.0) / 2;
      add(link, strength);
      if (strongest.size() < SHOWN || strength >= strongest.get(SHOWN - 1).strength()) {
        strongest.add(new Key(link, label.get(), members, strength));
        strongest.sort(STRONGEST_FIRST);
        if (strongest.size() > SHOWN) {
          strongest.remove(SHOWN);
        }
      }
    }

    /** Returns the main links so far and starts anew. */
    MainLinks build() {
      double total = 0;
      for (double strength : linkStrengths) {
        total += strength;
      }
      StringBuilder links = new StringBuilder();
      for (int shown = 0; shown < SHOWN; shown++) {
        int link = Doubles.indexOf(linkStrengths, Doubles.max(linkStrengths));
        long percent = Math.round(100 * linkStrengths[link] / total);
        if (percent > 0) {
          links
              .append(shown > 0 ? " | " : "")
              .append(linkNames.get(link))
              .append(' ')
              .append(percent)
              .append('%');
        }
        linkStrengths[link] = 0;
      }
      StringBuilder keys = new StringBuilder();
      for (Key key : strongest) {
        keys.append(keys.isEmpty() ? "" : " | ")
            .append(linkNames.get(key.link()))
            .append(' ')
            .append(key.label())
            .append(" (")
            .append(key.members())
            .append(')');
      }
      Arrays.fill(linkStrengths, 0);
      strongest.clear();
      return new MainLinks(links.toString(), keys.toString());
    }
  }
}
