package kith.core.config;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A checked config, narrowed to one run's selection.
 *
 * @param customers null when the customers are those that the links name
 */
public record Config(
    @Nullable Customers customers,
    ImmutableList<Link> links,
    ImmutableList<Attribute> attributes,
    Selection selection)
    implements Serializable {
  /** Null unless a link needs to know where customers live. */
  public Customers.@Nullable Location location() {
    return customers != null && links.stream().anyMatch(Link.Nearby.class::isInstance)
        ? customers.location()
        : null;
  }
}
