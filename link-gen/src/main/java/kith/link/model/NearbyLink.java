package kith.link.model;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Customers who live close to each other and, if there are keys, hold the same one. */
public interface NearbyLink extends Link {
  @Override
  Proximity proximity();

  /** A hashed birth date is no date any more, and the surname link has the same formula. */
  @Override
  default void describeCopy(ObjectNode settings) {
    settings
        .put("type", keys() == null ? "address" : "surname")
        .put("radius", proximity().radius())
        .put("area_radius", proximity().areaRadius())
        .put("kin", proximity().kin())
        .put("floor", proximity().floor());
  }
}
