package kith.link.persons;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.avro.RecordId;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.link.config.Customers;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.value.Folding;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/**
 * Makes one customer of the records with one person code, and tells each record's id who that is.
 */
final class PersonResolver {
  private final int part;
  private final boolean hidesCodes;

  /** Where not all have a code, the codes are a {@link PersonKey} each and name nobody. */
  private final boolean goByIds;

  private final Utf8 storedId = new Utf8();
  private final RecordId stored = new RecordId(storedId, 0);
  private final DataFileWriter<RecordId> records;
  private final CustomerNumbering numbering;
  private final Shuffle out;
  private final BusiestPersons busiest;
  private final RowCounts counts = new RowCounts(RowCounts.CUSTOMERS);
  private final Folding folding = new Folding();
  private final TextList ids = new TextList();
  private final IntArrayList personOfId = new IntArrayList();
  private int personsBefore;

  PersonResolver(Task task, Customers customers, CustomerNumbering numbering, Shuffle out)
      throws IOException {
    this.part = task.index();
    this.goByIds = customers.keepsUncoded();
    this.records = task.avro(Network.RECORDS, part, stored);
    this.hidesCodes = customers.hidesPerson();
    this.numbering = numbering;
    this.out = out;
    this.busiest = new BusiestPersons(hidesCodes);
  }

  /** Takes the current bucket. */
  void resolve(Buckets buckets) throws IOException {
    for (PersonsInput.CodedRecord record = new PersonsInput.CodedRecord(buckets); record.next(); ) {
      ids.add(record.id);
      personOfId.add(
          goByIds
              ? numbering.add(record.code, record.id, record.day)
              : numbering.add(folding.fold(0, record.code, false), record.code, record.day));
      if (hidesCodes) {
        numbering.offerLabel(personOfId.topInt(), record.id);
      }
    }
    busiest.add(personOfId, numbering);
    int[] positions = numbering.number();
    storeRecords(positions);
    Bytes id = new Bytes();
    for (int record = 0; record < ids.size(); record++) {
      int person = personOfId.getInt(record);
      int position = positions[person];
      if (position < 0) {
        counts.leaveOut(LeftOut.ofCode(position));
        position = -1 - personsBefore - person;
      }
      HoldersInput.Person.send(out, ids.get(record, id), part, position);
    }
    for (PersonsInput.UncodedRecord record = new PersonsInput.UncodedRecord(buckets);
        record.next(); ) {
      HoldersInput.Person.send(out, record.id, 0, HoldersInput.Person.NOBODY);
    }
    personsBefore += positions.length;
    numbering.clear();
    ids.clear();
    personOfId.clear();
  }

  /** By customer, and then by id. */
  private void storeRecords(int[] positions) throws IOException {
    IntLists recordsOf = IntLists.positions(positions.length, personOfId);
    Bytes id = new Bytes();
    for (int person : numbering.order()) {
      if (positions[person] >= 0) {
        stored.setPosition(positions[person]);
        for (int record : ids.sortedDistinct(recordsOf.copy(person))) {
          ids.get(record, id).copyTo(storedId);
          records.append(stored);
        }
      }
    }
  }

  void finish(Task task) throws IOException {
    records.close();
    RowCounts.report(task, counts);
    busiest.report(task);
  }
}
