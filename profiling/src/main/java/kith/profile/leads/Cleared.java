package kith.profile.leads;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.stage.Network;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;

/**
 * The customers and ties that an investigator has found innocent.
 *
 * @param ties each in both directions
 * @param lines for each {@link #pair} of a tie, its first row in the file
 * @param unmatched the rows that name somebody who is no customer
 */
public record Cleared(
    ImmutableSet<Integer> customers,
    ImmutableSetMultimap<Integer, Integer> ties,
    ImmutableMap<Long, Long> lines,
    ImmutableList<Long> unmatched)
    implements Serializable {
  public static final Cleared NONE =
      new Cleared(
          ImmutableSet.of(), ImmutableSetMultimap.of(), ImmutableMap.of(), ImmutableList.of());

  /**
   * A customer or a record's id, and another or an empty text. The line is 0 for a verdict, which
   * is in no file of rows.
   */
  public record Row(long line, String customer, String other) implements Serializable {}

  public Cleared except(Set<Integer> confirmed) {
    return new Cleared(
        Sets.difference(customers, confirmed).immutableCopy(), ties, lines, unmatched);
  }

  public static long pair(int a, int b) {
    return (long) Math.min(a, b) << Integer.SIZE | Math.max(a, b);
  }

  /**
   * Finds the customers whom the rows name, in a job. A customer's own name wins over a record's
   * id.
   */
  public static Cleared resolve(Jobs jobs, Network network, List<Row> rows) throws IOException {
    if (rows.isEmpty()) {
      return NONE;
    }
    ImmutableSet<String> names =
        rows.stream().flatMap(row -> Stream.of(row.customer, row.other)).collect(toImmutableSet());
    return jobs.ask(
        "finding what was cleared",
        IntStream.range(0, network.parts().count())
            .mapToObj(part -> new Lookup(network, part, names))
            .toList(),
        new Resolving(ImmutableList.copyOf(rows)),
        Cleared.class);
  }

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

  private record Lookup(Network network, int part, ImmutableSet<String> names) implements Source {
    @Override
    public long bytes() {
      return network.bytes() / network.parts().count();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Set<Utf8> wanted = names.stream().map(Utf8::new).collect(toImmutableSet());
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> {
            if (wanted.contains(id)) {
              Named.send(out, new Bytes().view(id), customer, false);
            }
          });
      network.readRecords(
          task.conf(),
          part,
          record -> {
            if (wanted.contains((Utf8) record.getId())) {
              Named.send(
                  out,
                  new Bytes().view((Utf8) record.getId()),
                  network.parts().start(part) + record.getPosition(),
                  true);
            }
          });
    }
  }

  private record Resolving(ImmutableList<Row> rows) implements SingleTaskQuery<Cleared> {
    @Override
    public Cleared answer(Task task, Buckets buckets) {
      Map<String, Integer> numbers = new HashMap<>();
      buckets.next();
      for (Named named = new Named(buckets); named.next(); ) {
        if (!named.ofRecord || !numbers.containsKey(named.name.toString())) {
          numbers.put(named.name.toString(), named.customer);
        }
      }
      ImmutableSet.Builder<Integer> customers = ImmutableSet.builder();
      ImmutableSetMultimap.Builder<Integer, Integer> ties = ImmutableSetMultimap.builder();
      Map<Long, Long> lines = new LinkedHashMap<>();
      ImmutableList.Builder<Long> unmatched = ImmutableList.builder();
      for (Row row : rows) {
        Integer customer = numbers.get(row.customer);
        Integer other = numbers.get(row.other);
        if (customer != null && row.other.isEmpty()) {
          customers.add(customer);
        } else if (customer != null && other != null) {
          ties.put(customer, other).put(other, customer);
          lines.putIfAbsent(pair(customer, other), row.line);
        } else {
          unmatched.add(row.line);
        }
      }
      return new Cleared(
          customers.build(), ties.build(), ImmutableMap.copyOf(lines), unmatched.build());
    }
  }
}
