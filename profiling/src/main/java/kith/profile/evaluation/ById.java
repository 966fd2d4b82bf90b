package kith.profile.evaluation;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.storage.CsvOutput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;

/** The records that meet at a customer's id, and the sources of those that a stored run has. */
public final class ById {
  /** In the order in which a bucket's records are read. */
  enum Tag {
    CUSTOMER,
    CUSTOMER_OF_OTHER_RUN,
    VALUES,
    TRUTH
  }

  private ById() {}

  /** A file may have an apostrophe before an id, and both spellings have to meet. */
  private static Packer to(Shuffle out, Bytes id, Tag tag) throws IOException {
    return out.to(out.layout().ofHash(CsvOutput.unguarded(id).hash()), tag).putText(id);
  }

  /** A customer of a run, and its communities there. */
  static final class Placed extends WireRecord {
    final Bytes id = new Bytes();
    int[] communities = {};

    Placed(Buckets buckets, Tag run) {
      super(buckets.records(run));
    }

    static void send(Shuffle out, Tag run, Bytes id, int[] communities) throws IOException {
      to(out, id, run).putSmalls(communities);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      communities = in.getSmalls();
    }
  }

  /** A customer's attributes, as {@link ValueSets}. */
  static final class Described extends WireRecord {
    final Bytes id = new Bytes();
    long[] values = {};

    Described(Buckets buckets) {
      super(buckets.records(Tag.VALUES));
    }

    static void send(Shuffle out, Bytes id, long[] values) throws IOException {
      to(out, id, Tag.VALUES).putLongs(values);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      values = in.getLongs();
    }
  }

  /** One line of a known grouping: a customer and a community, which may be empty. */
  public static final class TruthLine extends WireRecord {
    final Bytes customer = new Bytes();
    final Bytes community = new Bytes();

    /** Such a line counts as a row only if it names a customer. */
    boolean mayBeHeader;

    TruthLine(Buckets buckets) {
      super(buckets.records(Tag.TRUTH));
    }

    public static void send(Shuffle out, Bytes customer, Bytes community, boolean mayBeHeader)
        throws IOException {
      to(out, customer, Tag.TRUTH).putText(community).putFlag(mayBeHeader);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(customer);
      in.getText(community);
      mayBeHeader = in.getFlag();
    }
  }

  static List<Source> customers(Network network, Communities communities, Tag run) {
    return IntStream.range(0, network.parts().count())
        .<Source>mapToObj(part -> new Customers(network, communities, run, part))
        .toList();
  }

  static List<Source> values(Network network) {
    return IntStream.range(0, network.parts().count())
        .<Source>mapToObj(part -> new Values(network, part))
        .toList();
  }

  private record Customers(Network network, Communities communities, Tag run, int part)
      implements PartSource {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      IntLists memberships = communities.read(task.conf(), network.parts(), part);
      int first = network.parts().start(part);
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> Placed.send(out, run, id, memberships.copy(customer - first)));
    }
  }

  private record Values(Network network, int part) implements PartSource {
    @Override
    public void map(Task task, Shuffle out) throws IOException {
      long[][] values = network.reader(task.conf()).values(part);
      int first = network.parts().start(part);
      network.readCustomers(
          task.conf(),
          part,
          (customer, id, label) -> Described.send(out, id, values[customer - first]));
    }
  }
}
