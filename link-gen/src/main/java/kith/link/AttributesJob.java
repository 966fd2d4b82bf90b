package kith.link;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.avro.AttributeValue;
import kith.core.avro.Flagged;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.network.IntLists;
import kith.core.network.Network;
import kith.core.network.Parts;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/** Beside job 3: stores each customer's attribute values and flag, in the parts of the network. */
record AttributesJob(Parts parts, Layout layout) implements Reduction {
  static final String FLAGGED = "flagged";

  /** Part, place, and the value behind its attribute's number. */
  private static final int VALUE = 0;

  /** Customers have no final numbers yet, so all of a part's buckets take turns by place. */
  static void send(Shuffle out, int part, int place, Bytes value) throws IOException {
    int perPart = out.layout().bucketsPerReducer();
    out.to(part * perPart + place % perPart, VALUE).putInt(place).putText(value);
  }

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
        for (Unpacker in = buckets.records(VALUE); in.hasNext(); ) {
          owners.add(in.getInt() / stride);
          held.add(distinct.add(in.getText(view)));
        }
        IntLists ofOwner = IntLists.of(parts.size(part) / stride + 1, owners, held);
        for (int owner = 0; owner < ofOwner.count(); owner++) {
          int customer = parts.start(part) + owner * stride + buckets.number() % stride;
          ofOwner.sortedDistinct(owner, held);
          for (int i = 0; i < held.size(); i++) {
            int attribute = distinct.get(held.getInt(i), view).at(0);
            if (attribute == AttributeMapper.FLAG) {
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
    task.tally().add(FLAGGED, flagged);
  }
}
