package kith.profile.leads;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.stage.Network;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Task;

/**
 * Finds, in a job, the customers whom some names mean. A customer's own id wins over a record's.
 */
public final class NamedCustomers {
  private NamedCustomers() {}

  /** The number for each name that is somebody's. */
  public static Map<String, Integer> find(Jobs jobs, Network network, ImmutableSet<String> names)
      throws IOException {
    return names.isEmpty()
        ? Map.of()
        : jobs.ask(
                "finding whom the verdicts name",
                IntStream.range(0, network.parts().count())
                    .mapToObj(part -> new Lookup(network, part, names))
                    .toList(),
                new Resolving(),
                Found.class)
            .numbers;
  }

  private record Found(ImmutableMap<String, Integer> numbers) implements Serializable {}

  /** A name, and whose it is. */
  private static final class Named extends WireRecord {
    final Bytes name = new Bytes();
    int customer;
    boolean ofRecord;

    Named(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Bytes name, int customer, boolean ofRecord) throws IOException {
      out.by(name, OnlyTag.RECORD).putInt(customer).putFlag(ofRecord);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(name);
      customer = in.getInt();
      ofRecord = in.getFlag();
    }
  }

  private record Lookup(Network network, int part, ImmutableSet<String> names)
      implements PartSource {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      TextIndex wanted = new TextIndex();
      names.forEach(name -> wanted.add(Bytes.of(name)));
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> {
            if (wanted.find(id) != TextIndex.ABSENT) {
              Named.send(out, id, customer, false);
            }
          });
      network.readRecords(
          task.conf(),
          part,
          record -> {
            if (wanted.find(record.id) != TextIndex.ABSENT) {
              Named.send(out, record.id, network.parts().start(part) + record.position, true);
            }
          });
    }
  }

  private record Resolving() implements SingleTaskQuery<Found> {
    @Override
    public Found answer(Task task, Buckets buckets) {
      Map<String, Integer> numbers = new HashMap<>();
      buckets.next();
      for (Named named = new Named(buckets); named.next(); ) {
        if (!named.ofRecord || !numbers.containsKey(named.name.toString())) {
          numbers.put(named.name.toString(), named.customer);
        }
      }
      return new Found(ImmutableMap.copyOf(numbers));
    }
  }
}
