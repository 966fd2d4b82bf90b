package kith.link.config;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import kith.link.model.Link;
import kith.link.model.Matching;
import org.jspecify.annotations.Nullable;

/**
 * A checked config, narrowed to one run's selection.
 *
 * @param customers null when the customers are those that the links name
 * @param rings whether to search for rings
 * @param cleared a qualified path to the ties and customers that were found innocent
 * @param settings every value of the file, defaults included, by its full name
 */
public record Config(
    @Nullable Customers customers,
    ImmutableList<Link> links,
    ImmutableList<Attribute> attributes,
    MeasureSettings measures,
    boolean rings,
    @Nullable String cleared,
    Selection selection,
    ImmutableSortedMap<String, String> settings)
    implements Serializable {
  /** Null unless a link needs to know where customers live. */
  public Customers.@Nullable Location location() {
    return customers != null && links.stream().anyMatch(link -> link.proximity() != null)
        ? customers.location()
        : null;
  }

  /** Without what only later stages use, so that a change there keeps the network. */
  public Config forLinking() {
    return new Config(
        customers,
        links,
        attributes,
        measures,
        false,
        null,
        selection,
        ImmutableSortedMap.copyOf(
            Maps.filterKeys(settings, name -> !List.of("rings", "cleared").contains(name))));
  }

  /** Whether several records can be one customer. If not, each id is a customer. */
  public boolean hasPersons() {
    return customers != null && (customers.person() != null || customers.keepsUncoded());
  }

  /** That of the customers first, and then those of the links. */
  public List<Matching> matchings() {
    return Stream.concat(
            Stream.ofNullable(customers).map(Customers::match), links.stream().map(Link::matching))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether the network has attributes, amounts or known cases to store. */
  public boolean describesCustomers() {
    return !measures.all().isEmpty()
        || !attributes.isEmpty()
        || (customers != null && customers.flag() != null);
  }

  /** The names of the links that join customers by where they live. */
  public ImmutableSet<String> nearbyLinks() {
    return links.stream()
        .filter(link -> link.proximity() != null)
        .map(Link::name)
        .collect(toImmutableSet());
  }
}
