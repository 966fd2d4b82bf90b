package kith.profile.history;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.Comparator;
import kith.core.avro.ChangeRow;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** A row of changes.csv. Its numbers are 0, and its customer is empty, where there is none. */
record Change(
    Kind kind, long community, long previous, int size, String customer, int previousSize) {
  static final ImmutableList<String> HEADER =
      ImmutableList.of("change", "community", "previous", "size", "customer", "previous_size");

  static final Comparator<Change> ORDER =
      Comparator.comparing(Change::kind)
          .thenComparingLong(Change::community)
          .thenComparingLong(Change::previous)
          .thenComparing(Change::customer);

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

  void send(Shuffle out) throws IOException {
    int place = Kind.ALL.indexOf(kind);
    out.to(place, OnlyTag.RECORD)
        .putSmall(place)
        .putLong(community)
        .putLong(previous)
        .putSmall(size)
        .putText(Bytes.of(customer))
        .putSmall(previousSize);
  }

  static final class Arrived extends WireRecord {
    Change change = new Change(Kind.BIRTH, 0, 0, 0, "", 0);

    Arrived(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    @Override
    protected void read(Unpacker in) {
      change =
          new Change(
              Kind.ALL.get(in.getSmall()),
              in.getLong(),
              in.getLong(),
              in.getSmall(),
              in.getText(new Bytes()).toString(),
              in.getSmall());
    }
  }
}
