package kith.profile.query;

import java.io.IOException;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.core.storage.CsvOutput;
import org.apache.hadoop.conf.Configuration;

/**
 * The two names of each customer: the id that the CSV files have, and the label that people see.
 */
final class CustomerNames {
  private final TextIndex ids = new TextIndex();
  private final TextList labels = new TextList();

  CustomerNames(Configuration conf, Network network) throws IOException {
    Bytes text = new Bytes();
    for (int part = 0; part < network.parts().count(); part++) {
      network.readCustomers(
          conf,
          part,
          (customer, id, label) -> {
            ids.add(text.view(id));
            labels.add(text.view(label));
          });
    }
  }

  String id(int customer) {
    return ids.get(customer, new Bytes()).toString();
  }

  String label(int customer) {
    String label = labels.string(customer);
    return label.isEmpty() ? id(customer) : label;
  }

  /** The customer with this id or else this label; with {@code labelFirst}, the other way round. */
  int find(String name, boolean labelFirst) {
    int byId = byId(name);
    int found = byId == TextIndex.ABSENT || labelFirst ? byLabel(name) : byId;
    if (found != TextIndex.ABSENT || byId != TextIndex.ABSENT) {
      return found != TextIndex.ABSENT ? found : byId;
    }
    String hint =
        IntStream.range(0, ids.size())
            .filter(customer -> name.strip().equalsIgnoreCase(id(customer)))
            .mapToObj(near -> "did you mean " + Masking.quote(label(near)) + "?")
            .findFirst()
            .orElse("give the name that members.csv or the report has");
    throw new InputException("this run has no customer " + Masking.quote(name) + "; " + hint);
  }

  /** Whether the name is one customer's id and another's label. */
  boolean isAmbiguous(String name) {
    return byId(name) != TextIndex.ABSENT
        && byLabel(name) != TextIndex.ABSENT
        && byId(name) != byLabel(name);
  }

  private int byId(String name) {
    Bytes text = Bytes.of(name.strip());
    int found = ids.find(text);
    return found != TextIndex.ABSENT ? found : ids.find(CsvOutput.unguarded(text));
  }

  private int byLabel(String name) {
    Bytes text = Bytes.of(name.strip());
    return IntStream.range(0, text.length() == 0 ? 0 : labels.size())
        .filter(customer -> labels.matches(customer, text))
        .findFirst()
        .orElse(TextIndex.ABSENT);
  }
}
