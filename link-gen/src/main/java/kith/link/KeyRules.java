package kith.link;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import java.io.Serializable;
import kith.core.Masking;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.link.model.KeyForm;

/** What a key is worth, and how it is shown. Big and small keys follow the same rules. */
public final class KeyRules {
  /** The weight, and the worth, of a key on its link's ignore list. */
  static final double IGNORED = -1;

  private final ImmutableList<Link> links;
  private final ImmutableLongArray rows;
  private final KeyForm[] forms;

  /** The links, and the rows of each. */
  public record Spec(ImmutableList<Link> links, ImmutableLongArray rows) implements Serializable {}

  KeyRules(Spec spec) {
    links = spec.links();
    rows = spec.rows();
    forms =
        links.stream()
            .map(link -> link.keys() == null ? KeyForm.PLAIN : worthForm(link.keys()))
            .toArray(KeyForm[]::new);
  }

  /** The form that judges a link's keys. A table's own probability column takes its place. */
  public static KeyForm worthForm(Link.KeyColumn keys) {
    return keys.weight() == null ? KeyForm.of(keys) : KeyForm.PLAIN;
  }

  ImmutableList<Link> links() {
    return links;
  }

  /** What a key is worth before its holders are counted. Only shared keys need this. */
  double worth(Bytes key, double weight) {
    return forms[key.at(0)] == KeyForm.PLAIN || weight == IGNORED
        ? weight
        : forms[key.at(0)].worth(Folding.untagged(key));
  }

  /** Why a shared key's probability is 0, as {@link DroppedKey} has it. */
  String whyDropped(int link, double worth) {
    if (worth <= 0) {
      return worth == IGNORED ? "ignored" : "form";
    }
    return links.get(link).probability() == 0
        ? "probability"
        : probability(link, worth, 2) == 0 ? "weight" : "holders";
  }

  double probability(int link, double worth, int holders) {
    if (worth == IGNORED) {
      return 0;
    }
    return links.get(link).probability()
        * (links.get(link) instanceof Link.SharedKey shared
            ? shared.curve().worth(worth, holders, rows.get(link))
            : worth);
  }

  String label(Bytes key) {
    Link.KeyColumn keys = links.get(key.at(0)).keys();
    if (keys == null) {
      return "";
    }
    return keys.shown() ? Folding.untagged(key) : Masking.mask(Folding.untagged(key));
  }
}
