package kith.link;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.Customer;
import kith.core.config.Selection;
import kith.core.job.Bytes;
import kith.core.job.JobOutput;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.TextList;
import kith.core.network.Network;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/**
 * Turns the records of one reducer into numbered customers, and writes that part of the network's
 * customer list. Numbers follow the hash of the customer's key, so they do not depend on the order
 * of the rows or on the number of tasks.
 */
final class Roster implements Closeable {
  static final int NO_DAY = Integer.MAX_VALUE;

  private static final String PART_SIZE = "part/";

  private final Task task;
  private final Selection selection;
  private final DataFileWriter<Customer> file;
  private final Utf8 id = new Utf8();
  private final Utf8 label = new Utf8();
  private final Customer customer = new Customer(id, label);
  private final TextIndex keys = new TextIndex();
  private final TextList spellings = new TextList();
  private final IntArrayList bestSpelling = new IntArrayList();
  private final IntArrayList labels = new IntArrayList();
  private final IntArrayList firstDay = new IntArrayList();
  private final Bytes view = new Bytes();
  private int numbered;

  Roster(Task task, Selection selection) throws IOException {
    this.task = task;
    this.selection = selection;
    this.file = task.avro(Network.CUSTOMERS, task.index(), customer);
  }

  /** The number of customers in each part, from the job whose reducers had rosters. */
  static List<Integer> partSizes(JobOutput job, int parts) {
    return IntStream.range(0, parts)
        .mapToObj(part -> (int) job.tally().get(PART_SIZE + part))
        .toList();
  }

  /** Adds a record of the current bucket, and returns its customer's index among {@link #keys}. */
  @CanIgnoreReturnValue
  int add(Bytes key, Bytes spelling, int day) {
    int index = keys.add(key);
    if (index == firstDay.size()) {
      firstDay.add(day);
      bestSpelling.add(spellings.add(spelling));
    } else {
      firstDay.set(index, Math.min(day, firstDay.getInt(index)));
      if (spelling.compare(spellings.get(bestSpelling.getInt(index), view)) < 0) {
        bestSpelling.set(index, spellings.add(spelling));
      }
    }
    return index;
  }

  /** People see a person by the least of its records' ids. Call this after each {@link #add}. */
  void offerLabel(int index, Bytes recordId) {
    if (index == labels.size()) {
      labels.add(spellings.add(recordId));
    } else if (recordId.compare(spellings.get(labels.getInt(index), view)) < 0) {
      labels.set(index, spellings.add(recordId));
    }
  }

  /** The name that a customer goes by. Valid until the next call. */
  Bytes spelling(int index) {
    return spellings.get(bestSpelling.getInt(index), view);
  }

  TextIndex keys() {
    return keys;
  }

  /** For each index, the customer's place in this part or the code of why it is left out. */
  int[] number() throws IOException {
    int[] places = new int[keys.size()];
    for (int index : keys.inHashOrder()) {
      int day = firstDay.getInt(index);
      if (selection.hasPeriod() && day == NO_DAY) {
        places[index] = LeftOut.NO_REGISTRATION_DATE.code();
      } else if (!selection.includes(day)) {
        places[index] = LeftOut.OUTSIDE_PERIOD.code();
      } else {
        places[index] = numbered++;
        spelling(index).copyTo(id);
        if (!labels.isEmpty()) {
          spellings.get(labels.getInt(index), view).copyTo(label);
          if (spellings.compare(labels.getInt(index), bestSpelling.getInt(index)) == 0) {
            Bytes.of(Masking.mask(view.toString())).copyTo(label); // The id is the code itself.
          }
        }
        file.append(customer);
      }
    }
    return places;
  }

  /** Makes room for the next bucket. */
  void clear() {
    keys.clear();
    spellings.clear();
    bestSpelling.clear();
    firstDay.clear();
    labels.clear();
  }

  @Override
  public void close() throws IOException {
    file.close();
    task.tally().add(PART_SIZE + task.index(), numbered);
  }
}
