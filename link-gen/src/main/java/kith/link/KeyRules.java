package kith.link;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import kith.core.Masking;
import kith.core.config.Link;
import kith.core.job.Bytes;

/** What a key is worth, and how it is shown. Big and small keys follow the same rules. */
record KeyRules(ImmutableList<Link> links) implements Serializable {
  /** The probability between two holders, given what the key's own form is worth. */
  double probability(int link, double weight, int holders) {
    return links.get(link).probability() * weight;
  }

  String label(Bytes key) {
    if (links.get(key.at(0)) instanceof Link.SharedKey shared) {
      return shared.keys().shown() ? Folding.untagged(key) : Masking.mask(Folding.untagged(key));
    }
    return "";
  }
}
