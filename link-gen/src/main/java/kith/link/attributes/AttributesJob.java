package kith.link.attributes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.avro.AttributeValue;
import kith.core.avro.Flagged;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/** Stores each customer's attribute values and flag, in the parts of the network. */
public record AttributesJob(Parts parts, Layout layout) implements Reduction {
  public static final String FLAGGED = "flagged";

  public static final String INPUT = "by-owner";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int part = task.index();
    int stride = layout.bucketsPerReducer();
    Utf8 text = new Utf8();
    AttributeValue value = new AttributeValue(0, 0, text);
    long flagged = 0;
    try (DataFileWriter<AttributeValue> values = task.avro(Network.ATTRIBUTES, part, value);
        DataFileWriter<Flagged> flags = task.avro(Network.FLAGS, part, new Flagged())) {
      while (buckets.next()) {
        TextIndex distinct = new TextIndex();
        IntArrayList owners = new IntArrayList();
        IntArrayList held = new IntArrayList();
        Bytes view = new Bytes();
        for (CustomerValue row = new CustomerValue(buckets); row.next(); ) {
          owners.add(row.position / stride);
          held.add(distinct.add(row.value));
        }
        IntLists ofOwner = IntLists.of(parts.size(part) / stride + 1, owners, held);
        for (int owner = 0; owner < ofOwner.count(); owner++) {
          int customer = parts.start(part) + owner * stride + buckets.number() % stride;
          ofOwner.sortedDistinct(owner, held);
          for (int i = 0; i < held.size(); i++) {
            int attribute = distinct.get(held.getInt(i), view).at(0);
            if (attribute == CustomerValue.FLAG) {
              flags.append(new Flagged(customer));
              flagged++;
            } else {
              value.setCustomer(customer);
              value.setAttribute(attribute);
              view.view(view.array(), view.offset() + 1, view.length() - 1).copyTo(text);
              values.append(value);
            }
          }
        }
      }
    }
    task.counts().add(FLAGGED, flagged);
  }
}
