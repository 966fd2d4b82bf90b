package kith.core.config;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A checked config, narrowed to one run's selection.
 *
 * @param customers null when the customers are those that the links name
 * @param settings every value of the file, defaults included, by its full name
 */
public record Config(
    @Nullable Customers customers,
    ImmutableList<Link> links,
    ImmutableList<Attribute> attributes,
    Selection selection,
    ImmutableSortedMap<String, String> settings)
    implements Serializable {
  /** Null unless a link needs to know where customers live. */
  public Customers.@Nullable Location location() {
    return customers != null && links.stream().anyMatch(Link.Nearby.class::isInstance)
        ? customers.location()
        : null;
  }
}
