package kith.link.attributes;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import kith.core.avro.Amount;
import kith.core.avro.AttributeValue;
import kith.core.avro.Flagged;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.measure.Tally;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/** Stores each customer's attribute values, amounts and flag, in the parts of the network. */
public record AttributesJob(Parts parts, Layout layout) implements Reduction {
  public static final String FLAGGED = "flagged";
  public static final String INPUT = "by-owner";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int part = task.index();
    int stride = layout.bucketsPerReducer();
    try (Output out = new Output(task)) {
      while (buckets.next()) {
        TextIndex distinct = new TextIndex();
        IntArrayList owners = new IntArrayList();
        IntArrayList held = new IntArrayList();
        // By owner and measure. An amount counts as often as it comes, unlike any other value.
        Long2ObjectOpenHashMap<Tally> tallies = new Long2ObjectOpenHashMap<>();
        for (CustomerValue row = new CustomerValue(buckets); row.next(); ) {
          Bytes value = row.value;
          if (value.at(0) == CustomerValue.AMOUNT) {
            BigDecimal amount =
                new BigDecimal(
                    new String(value.array(), value.offset() + 2, value.length() - 2, UTF_8));
            tallies.merge(
                (long) row.position << Byte.SIZE | value.at(1), Tally.of(amount), Tally::plus);
          } else {
            owners.add(row.position / stride);
            held.add(distinct.add(value));
          }
        }
        IntLists ofOwner = IntLists.of(parts.size(part) / stride + 1, owners, held);
        Bytes view = new Bytes();
        for (int owner = 0; owner < ofOwner.count(); owner++) {
          ofOwner.sortedDistinct(owner, held);
          for (int i = 0; i < held.size(); i++) {
            out.write(
                parts.start(part) + owner * stride + buckets.number() % stride,
                distinct.get(held.getInt(i), view));
          }
        }
        for (Long2ObjectMap.Entry<Tally> tally : Long2ObjectMaps.fastIterable(tallies)) {
          out.amounts.append(
              new Amount(
                  parts.start(part) + (int) (tally.getLongKey() >> Byte.SIZE),
                  (int) tally.getLongKey() & 0xFF,
                  tally.getValue().toString()));
        }
      }
    }
  }

  private static final class Output implements Closeable {
    private final Task task;
    private final Utf8 text = new Utf8();
    private final AttributeValue value = new AttributeValue(0, 0, text);
    private final DataFileWriter<AttributeValue> values;
    private final DataFileWriter<Amount> amounts;
    private final DataFileWriter<Flagged> flags;
    private long flagged;

    Output(Task task) throws IOException {
      this.task = task;
      values = task.avro(Network.ATTRIBUTES, task.index(), value);
      amounts = task.avro(Network.AMOUNTS, task.index(), new Amount());
      flags = task.avro(Network.FLAGS, task.index(), new Flagged());
    }

    void write(int customer, Bytes tagged) throws IOException {
      if (tagged.at(0) == CustomerValue.FLAG) {
        flags.append(new Flagged(customer));
        flagged++;
      } else {
        value.setCustomer(customer);
        value.setAttribute(tagged.at(0));
        tagged.view(tagged.array(), tagged.offset() + 1, tagged.length() - 1).copyTo(text);
        values.append(value);
      }
    }

    @Override
    public void close() throws IOException {
      try (values;
          amounts;
          flags) {
        task.counts().add(FLAGGED, flagged);
      }
    }
  }
}
