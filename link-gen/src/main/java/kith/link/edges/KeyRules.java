package kith.link.edges;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import java.io.Serializable;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.table.value.Folding;

/**
 * What a key is worth, and how it is shown. Big and small keys follow the same rules.
 *
 * @param rows the rows of each link
 */
public record KeyRules(ImmutableList<Link> links, ImmutableLongArray rows) implements Serializable {
  /** The weight, and the worth, of a key on its link's ignore list. */
  public static final double IGNORED = -1;

  /** What a key is worth before its holders are counted. Only shared keys need this. */
  public double worth(Bytes key, double weight) {
    Link link = links.get(key.at(0));
    return weight == IGNORED || link.keys() == null
        ? weight
        : link.worthOfKey(Folding.untagged(key), weight);
  }

  public double probability(int link, double worth, int holders) {
    return worth == IGNORED
        ? 0
        : links.get(link).probability() * links.get(link).discount(worth, holders, rows.get(link));
  }

  /**
   * What a key would have if nothing about it were suspect. A match's own probability is no
   * discount.
   */
  public double undiscounted(int link, double worth) {
    return links.get(link).probability() * (links.get(link).matching() == null ? 1 : worth);
  }

  /** Why a shared key's probability is 0, as {@link DroppedKey} has it. */
  public String whyDropped(int link, double worth) {
    if (worth <= 0) {
      return worth == IGNORED ? "ignored" : "form";
    }
    return links.get(link).probability() == 0
        ? "probability"
        : probability(link, worth, 2) == 0 ? "weight" : "holders";
  }

  /** The key as people may see it; empty for a listed pair. A match's key is only a number. */
  public String label(Bytes key) {
    KeyColumn keys = links.get(key.at(0)).keys();
    if (keys == null) {
      return links.get(key.at(0)).matching() == null ? "" : "person";
    }
    return label(key, keys.shown());
  }

  public static String label(Bytes key, boolean shown) {
    return shown ? Folding.untagged(key) : Masking.mask(Folding.untagged(key));
  }
}
