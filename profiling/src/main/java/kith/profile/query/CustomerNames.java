package kith.profile.query;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.profile.index.NetworkIndex;
import kith.table.value.Letters;

/**
 * The names of each customer: the id that the CSV files have, the label that people see, and the
 * ids of its records.
 */
public final class CustomerNames {
  public static final int NOBODY = -1;

  private static final int REMEMBERED = 20_000;

  private final NetworkIndex index;
  private final Cache<Integer, NetworkIndex.Name> names =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(REMEMBERED).build();

  CustomerNames(NetworkIndex index) {
    this.index = index;
  }

  private NetworkIndex.Name name(int customer) throws IOException {
    NetworkIndex.Name name = names.getIfPresent(customer);
    if (name == null) {
      name = index.name(customer);
      names.put(customer, name);
    }
    return name;
  }

  public String id(int customer) throws IOException {
    return name(customer).id();
  }

  public String label(int customer) throws IOException {
    return name(customer).label();
  }

  /** A record's id as people may see it. It is masked if it is also a hidden person code. */
  public String recordLabel(String record) throws IOException {
    int customer = withId(record);
    return customer == NOBODY || label(customer).equals(record) ? record : Masking.mask(record);
  }

  /**
   * The customer with this id or else this record; with {@code recordFirst}, the other way round.
   */
  public int find(String name, boolean recordFirst) throws IOException {
    int byId = byId(name);
    int found = byId == NOBODY || recordFirst ? byRecord(name) : byId;
    if (found != NOBODY || byId != NOBODY) {
      return found != NOBODY ? found : byId;
    }
    InputException.require(
        !isLeftOut(name),
        "that record was left out of this run: it has no person code, or lies outside the period");
    List<Integer> near = alike(name);
    throw new InputException(
        "this run has no customer "
            + Masking.quote(name)
            + "; "
            + (near.isEmpty()
                ? "give a name that records.csv, members.csv or the report has"
                : "did you mean " + Masking.quote(label(near.get(0))) + "?"));
  }

  public boolean isLeftOut(String name) throws IOException {
    for (String spelling : spellings(name)) {
      if (index.isLeftOut(spelling)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whoever has this name, whatever its letter case and accents. Those who spell it so come first.
   */
  public List<Integer> alike(String name) throws IOException {
    Set<Integer> exact = new LinkedHashSet<>();
    Set<Integer> loose = new LinkedHashSet<>();
    for (String spelling : spellings(name)) {
      for (int customer : index.candidates(spelling)) {
        for (String own :
            Iterables.concat(List.of(id(customer), label(customer)), index.records(customer))) {
          if (Letters.plain(own).equals(Letters.plain(spelling))) {
            (own.equals(spelling) ? exact : loose).add(customer);
          }
        }
      }
    }
    return List.copyOf(Sets.union(exact, loose));
  }

  /** Whether the name is one customer's id and another's record. */
  public boolean isAmbiguous(String name) throws IOException {
    int byRecord = byId(name) == NOBODY ? NOBODY : byRecord(name);
    return byRecord != NOBODY && byRecord != byId(name);
  }

  /** A name as it was typed, and without the apostrophe that a CSV file may have put before it. */
  static ImmutableSet<String> spellings(String name) {
    return ImmutableSet.of(name.strip(), CsvOutput.unguarded(Bytes.of(name.strip())).toString());
  }

  public int withId(String id) throws IOException {
    return first(Set.of(id), customer -> List.of(id(customer)));
  }

  /** As a run finds those whom a verdict names: by id, or else by a record. */
  public int withIdOrRecord(String name) throws IOException {
    int byId = withId(name);
    return byId != NOBODY ? byId : first(Set.of(name), index::records);
  }

  public int withLabel(String label) throws IOException {
    return first(Set.of(label), customer -> List.of(label(customer)));
  }

  private int byId(String name) throws IOException {
    return first(spellings(name), customer -> List.of(id(customer)));
  }

  private int byRecord(String name) throws IOException {
    return first(
        spellings(name),
        customer ->
            Lists.asList(
                label(customer).equals(id(customer)) ? "" : label(customer),
                (index.network().hasPersons() ? index.records(customer) : List.<String>of())
                    .toArray(String[]::new)));
  }

  private interface NamesOf {
    List<String> get(int customer) throws IOException;
  }

  private int first(Set<String> spellings, NamesOf own) throws IOException {
    for (String spelling : spellings) {
      for (int customer : index.candidates(spelling)) {
        if (own.get(customer).contains(spelling)) {
          return customer;
        }
      }
    }
    return NOBODY;
  }
}
