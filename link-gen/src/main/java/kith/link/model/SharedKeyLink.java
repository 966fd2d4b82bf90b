package kith.link.model;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Customers who hold the same key, wherever they live. */
public interface SharedKeyLink extends Link {
  HolderCurve curve();

  @Override
  default double discount(double worth, int holders, long rows) {
    return curve().worth(worth, holders, rows);
  }

  @Override
  default void describeCopy(ObjectNode settings) {
    settings
        .put("weight", "weight")
        .put("half_at", curve().halfAt())
        .put("steepness", curve().steepness())
        .put("max_holders", curve().maxHolders())
        .put("max_share", curve().maxShare())
        .put("floor", Math.max(curve().floor(), Double.MIN_NORMAL));
  }
}
