package kith.report.explorer;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.List;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.profile.query.CustomerNames;
import kith.profile.query.HeldKey;
import kith.profile.query.Queries;

/**
 * How addresses name customers and keys. A customer goes by the name that people see, so an address
 * outlasts its run and never holds a person code. Whatever has no such name goes by its number in
 * this network.
 *
 * @param stamp tells this network from any that replaces it
 */
record Refs(Queries run, String stamp) {
  private static final String NUMBERED = "~";

  /** A key, and one who holds it. */
  record Holding(int customer, HeldKey key) {}

  String of(int customer) throws IOException {
    String label = run.names.label(customer);
    return label.startsWith(NUMBERED)
            || label.length() > Masking.NAME_LENGTH
            || !label.equals(label.strip())
            || (!label.equals(run.names.id(customer)) && Masking.isMasked(Bytes.of(label)))
        ? numbered(customer)
        : label;
  }

  String of(int customer, HeldKey key) {
    return numbered(customer) + "." + key.id();
  }

  private String numbered(int customer) {
    return NUMBERED + stamp + "." + customer;
  }

  int customer(String ref) throws IOException {
    if (!ref.startsWith(NUMBERED)) {
      int customer = run.names.withLabel(ref);
      return customer != CustomerNames.NOBODY ? customer : run.names.find(ref, true);
    }
    List<String> parts = Splitter.on('.').splitToList(ref);
    Integer customer =
        parts.size() > 1 && parts.get(0).equals(NUMBERED + stamp)
            ? Ints.tryParse(parts.get(1))
            : null;
    if (customer == null || customer < 0 || customer >= run.network.network().parts().customers()) {
      throw stale();
    }
    return customer;
  }

  Holding key(String ref) throws IOException {
    int customer = customer(ref);
    return run.keys.of(customer).keys().stream()
        .filter(key -> of(customer, key).equals(ref))
        .map(key -> new Holding(customer, key))
        .findFirst()
        .orElseThrow(Refs::stale);
  }

  private static InputException stale() {
    return new InputException("this address belongs to another run; search again");
  }
}
