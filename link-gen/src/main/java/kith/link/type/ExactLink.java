package kith.link.type;

import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;

/** Customers who hold the same text, such as a card's number. */
record ExactLink(String name, double probability, KeyColumn keys, HolderCurve curve)
    implements SharedKeyLink {
  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(HolderCurve.FLAT, "show_keys");
    return new ExactLink(link.name(), link.probability(), link.keyColumn(), curve);
  }
}
