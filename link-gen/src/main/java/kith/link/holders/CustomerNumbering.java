package kith.link.holders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.Customer;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.link.config.Selection;
import kith.link.counts.LeftOut;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/**
 * Turns the records of one reducer into numbered customers, and writes that part of the network's
 * customer list. Numbers follow the hash of the customer's key, so they do not depend on the order
 * of the rows or on the number of tasks.
 */
public final class CustomerNumbering implements Closeable {
  public static final int NO_DAY = Integer.MAX_VALUE;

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
  private int[] order = {};

  public CustomerNumbering(Task task, Selection selection) throws IOException {
    this.task = task;
    this.selection = selection;
    this.file = task.avro(Network.CUSTOMERS, task.index(), customer);
  }

  /** The number of customers in each part, from the job that numbered them. */
  public static List<Integer> partSizes(JobOutput job, int parts) {
    return IntStream.range(0, parts)
        .mapToObj(part -> (int) job.counts().get(PART_SIZE + part))
        .toList();
  }

  /** Adds a record of the current bucket, and returns its customer's index among {@link #keys}. */
  @CanIgnoreReturnValue
  public int add(Bytes key, Bytes spelling, int day) {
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
  public void offerLabel(int index, Bytes recordId) {
    if (index == labels.size()) {
      labels.add(spellings.add(recordId));
    } else if (recordId.compare(spellings.get(labels.getInt(index), view)) < 0) {
      labels.set(index, spellings.add(recordId));
    }
  }

  /** The name that a customer goes by. Valid until the next call. */
  public Bytes spelling(int index) {
    return spellings.get(bestSpelling.getInt(index), view);
  }

  public TextIndex keys() {
    return keys;
  }

  /** For each index, the customer's position in this part or the code of why it is left out. */
  public int[] number() throws IOException {
    int[] positions = new int[keys.size()];
    order = keys.inHashOrder();
    for (int index : order) {
      int day = firstDay.getInt(index);
      if (selection.hasPeriod() && day == NO_DAY) {
        positions[index] = LeftOut.NO_REGISTRATION_DATE.code();
      } else if (!selection.includes(day)) {
        positions[index] = LeftOut.OUTSIDE_PERIOD.code();
      } else {
        positions[index] = numbered++;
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
    return positions;
  }

  /** The indexes in the order in which {@link #number} took them. */
  public int[] order() {
    return order;
  }

  /** Makes room for the next bucket. */
  public void clear() {
    keys.clear();
    spellings.clear();
    bestSpelling.clear();
    firstDay.clear();
    labels.clear();
  }

  @Override
  public void close() throws IOException {
    file.close();
    task.counts().add(PART_SIZE + task.index(), numbered);
  }
}
