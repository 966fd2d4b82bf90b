package kith.profile.history;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import kith.core.avro.ChangeRow;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.mapreduce.sort.SortKey;
import kith.mapreduce.sort.TotalOrder;

/** A row of changes.csv. Its numbers are 0, and its customer is empty, where there is none. */
record Change(
    Kind kind, long community, long previous, int size, String customer, int previousSize) {
  static final ImmutableList<String> HEADER =
      ImmutableList.of("change", "community", "previous", "size", "customer", "previous_size");

  /** In the order of the file. */
  enum Kind {
    BIRTH,
    DEATH,
    MERGE,
    SPLIT,
    GROWTH,
    SHRINKAGE,
    MOVE,
    JOIN,
    LEAVE,
    CASE;

    static final ImmutableList<Kind> ALL = ImmutableList.copyOf(values());

    String label() {
      return Ascii.toLowerCase(name());
    }
  }

  static Change of(Kind kind, long community, long previous, Bytes customer) {
    return new Change(kind, community, previous, 1, customer.toString(), 0);
  }

  static Change death(int id, int size) {
    return new Change(Kind.DEATH, 0, id, size, "", size);
  }

  void write(CsvOutput csv) throws IOException {
    csv.text(kind.label())
        .text(orEmpty(community))
        .text(orEmpty(previous))
        .number(size)
        .text(customer)
        .text(orEmpty(previousSize))
        .endRow();
  }

  ChangeRow toRow() {
    return new ChangeRow(kind.label(), community, previous, size, customer, previousSize);
  }

  private static String orEmpty(long number) {
    return number == 0 ? "" : Long.toString(number);
  }

  void addTo(TotalOrder.Input file) throws IOException {
    int place = Kind.ALL.indexOf(kind);
    file.add(
        new SortKey().rising(place).rising(community).rising(previous).endWith(customer),
        new Packer()
            .putSmall(place)
            .putLong(community)
            .putLong(previous)
            .putSmall(size)
            .putText(Bytes.of(customer))
            .putSmall(previousSize));
  }

  static Change read(Unpacker in) {
    return new Change(
        Kind.ALL.get(in.getSmall()),
        in.getLong(),
        in.getLong(),
        in.getSmall(),
        in.getText(new Bytes()).toString(),
        in.getSmall());
  }
}
