package kith.profile.query;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.core.storage.CsvOutput;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;

/**
 * The names of each customer: the id that the CSV files have, the label that people see, and the
 * ids of its records.
 */
final class CustomerNames {
  private final TextIndex ids = new TextIndex();
  private final TextList labels = new TextList();

  private final Configuration conf;
  private final Network network;

  CustomerNames(Configuration conf, Network network) throws IOException {
    this.conf = conf;
    this.network = network;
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

  /** A record's id as people may see it. It is masked if it is also a hidden person code. */
  String recordLabel(String record) {
    int customer = ids.find(Bytes.of(record));
    return customer == TextIndex.ABSENT || labels.string(customer).isEmpty()
        ? record
        : Masking.mask(record);
  }

  /** The ids of a customer's records, in order. */
  List<String> recordsOf(int customer) throws IOException {
    List<String> records = new ArrayList<>();
    int part = network.parts().of(customer);
    network.readRecords(
        conf,
        part,
        record -> {
          if (network.parts().start(part) + record.getPosition() == customer) {
            records.add(record.getId().toString());
          }
        });
    return network.hasPersons() ? records : List.of(id(customer));
  }

  /**
   * The customer with this id or else this record; with {@code recordFirst}, the other way round.
   */
  int find(String name, boolean recordFirst) throws IOException {
    int byId = byId(name);
    int found = byId == TextIndex.ABSENT || recordFirst ? byRecord(name) : byId;
    if (found != TextIndex.ABSENT || byId != TextIndex.ABSENT) {
      return found != TextIndex.ABSENT ? found : byId;
    }
    Set<Utf8> spellings = spellings(name);
    network.readLeftOutRecords(
        conf,
        record ->
            InputException.require(
                !spellings.contains((Utf8) record.getId()),
                "that record was left out of this run: it has no person code, or lies outside the period"));
    String hint =
        IntStream.range(0, ids.size())
            .filter(customer -> name.strip().equalsIgnoreCase(id(customer)))
            .mapToObj(near -> "did you mean " + Masking.quote(label(near)) + "?")
            .findFirst()
            .orElse("give a name that records.csv, members.csv or the report has");
    throw new InputException("this run has no customer " + Masking.quote(name) + "; " + hint);
  }

  /** Whether the name is one customer's id and another's record. */
  boolean isAmbiguous(String name) throws IOException {
    int byRecord = byId(name) == TextIndex.ABSENT ? TextIndex.ABSENT : byRecord(name);
    return byRecord != TextIndex.ABSENT && byRecord != byId(name);
  }

  /** A name as it was typed, and without the apostrophe that a CSV file may have put before it. */
  static Set<Utf8> spellings(String name) {
    Bytes text = Bytes.of(name.strip());
    return ImmutableSet.of(new Utf8(text.copy()), new Utf8(CsvOutput.unguarded(text).copy()));
  }

  private int byRecord(String name) throws IOException {
    Set<Utf8> spellings = spellings(name);
    int[] found = {byLabel(name)};
    for (int part = 0; part < network.parts().count() && found[0] == TextIndex.ABSENT; part++) {
      int first = network.parts().start(part);
      network.readRecords(
          conf,
          part,
          record -> {
            if (spellings.contains((Utf8) record.getId())) {
              found[0] = first + record.getPosition();
            }
          });
    }
    return found[0];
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
