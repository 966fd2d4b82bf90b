package kith.link.type;

import java.util.List;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.NearbyLink;
import kith.link.model.Proximity;

/** Customers who live close to each other. */
record AddressLink(String name, double probability, Proximity proximity) implements NearbyLink {
  private static final Proximity USUAL = new Proximity(50, 150, 0.7, 0.05);

  static Link read(LinkSection link) {
    return new AddressLink(link.name(), link.probability(), link.proximity(USUAL, List.of()));
  }
}
