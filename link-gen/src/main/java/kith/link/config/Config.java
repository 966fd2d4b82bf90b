package kith.link.config;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import java.io.Serializable;
import kith.link.model.Link;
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
    return customers != null && links.stream().anyMatch(link -> link.proximity() != null)
        ? customers.location()
        : null;
  }

  /** Whether records with one person code are one customer. If not, each id is a customer. */
  public boolean hasPersonCodes() {
    return customers != null && customers.person() != null;
  }

  /** Whether the network has attributes or known cases to store. */
  public boolean describesCustomers() {
    return !attributes.isEmpty() || (customers != null && customers.flag() != null);
  }
}
