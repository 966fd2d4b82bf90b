package kith.link.holders;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.avro.RecordId;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.storage.Locations;
import kith.link.config.Config;
import kith.link.config.Customers;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The customer records of one bucket, by id, and the customer that each belongs to. Customers have
 * no final numbers yet, so one is known by its part of the network and its position in that part.
 */
final class RecordIndex {
  private final Config config;
  private final @Nullable CustomerNumbering numbering;
  private final int ownPart;
  private final TextIndex ids;
  private final DecimalIds decimals = new DecimalIds();
  private final IntArrayList parts = new IntArrayList();

  /** Negative for a record that is left out. */
  private final IntArrayList positions = new IntArrayList();

  private final RowCounts counts = new RowCounts(RowCounts.CUSTOMERS);

  /** {@code numbering} is null if the job before has numbered the customers. */
  RecordIndex(Config config, @Nullable CustomerNumbering numbering, int ownPart) {
    this.config = config;
    this.numbering = numbering;
    this.ownPart = ownPart;
    this.ids = numbering == null ? new TextIndex() : numbering.keys();
  }

  void startBucket(Buckets buckets) throws IOException {
    decimals.startBucket(buckets, HoldersInput.Tag.DECIMAL_ID);
    parts.clear();
    positions.clear();
    if (numbering == null) {
      readPersons(buckets);
    } else {
      numberRecords(buckets, numbering);
    }
  }

  private void readPersons(Buckets buckets) {
    ids.clear();
    for (HoldersInput.Person person = new HoldersInput.Person(buckets); person.next(); ) {
      int record = ids.add(decimals.checked(person.id, 0));
      if (record == size()) {
        parts.add(person.part);
        positions.add(person.position);
      } else if (position(record) == HoldersInput.Person.NOBODY) {
        parts.set(record, person.part);
        positions.set(record, person.position);
      } else if (person.position != HoldersInput.Person.NOBODY
          && (person.position != position(record) || person.part != part(record))) {
        Customers customers = requireNonNull(config.customers());
        throw new InputException(
            Locations.show(new Path(customers.table().path()))
                + ": the id "
                + Masking.quote(person.id.toString())
                + " has two different values in column '"
                + customers.person()
                + "'");
      }
    }
  }

  private void numberRecords(Buckets buckets, CustomerNumbering customers) throws IOException {
    customers.clear();
    IntArrayList recordOfRow = new IntArrayList();
    for (HoldersInput.CustomerRecord row = new HoldersInput.CustomerRecord(buckets); row.next(); ) {
      recordOfRow.add(customers.add(decimals.checked(row.id, 0), row.id, row.day));
    }
    positions.addElements(0, customers.number());
    parts.size(size());
    Arrays.fill(parts.elements(), ownPart);
    for (int row = 0; row < recordOfRow.size(); row++) {
      if (!isCustomer(recordOfRow.getInt(row))) {
        counts.leaveOut(LeftOut.ofCode(position(recordOfRow.getInt(row))));
      }
    }
  }

  /** Writes the ids that belong to no customer, in an order that no layout changes. */
  void storeLeftOut(DataFileWriter<RecordId> file) throws IOException {
    TextIndex leftOut = new TextIndex();
    Bytes id = new Bytes();
    for (int record = 0; record < size(); record++) {
      if (!isCustomer(record)) {
        leftOut.add(ids.get(record, id));
      }
    }
    for (int index : leftOut.inHashOrder()) {
      file.append(new RecordId(leftOut.get(index, id).toString(), -1));
    }
  }

  int size() {
    return positions.size();
  }

  /** The record with this id, or {@link TextIndex#ABSENT}. */
  int find(Bytes id) {
    return ids.find(decimals.checked(id, 0));
  }

  boolean isCustomer(int record) {
    return record != TextIndex.ABSENT && position(record) >= 0;
  }

  /** Why a row that names this record, which is no customer, is left out. */
  static LeftOut whyNoCustomer(int record) {
    return record == TextIndex.ABSENT ? LeftOut.UNKNOWN_CUSTOMER : LeftOut.CUSTOMER_LEFT_OUT;
  }

  int part(int record) {
    return parts.getInt(record);
  }

  int position(int record) {
    return positions.getInt(record);
  }

  void report(Task task) {
    RowCounts.report(task, counts);
  }
}
