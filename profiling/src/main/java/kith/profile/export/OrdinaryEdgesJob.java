package kith.profile.export;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.avro.DroppedKey;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.EdgeWeights;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.core.stage.StoredEdge;
import kith.core.stage.StoredReasons;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;

/**
 * Brings each stored edge to its far end, which knows the other id, and writes it. It then tells
 * {@link KeysJob} who holds each key.
 *
 * <p>Where keys are nodes, only a pair that is listed, or lives close, stays an edge. The keys that
 * were dropped only for their many holders are then nodes too, since rings rest on them.
 */
record OrdinaryEdgesJob(Export export, Selection selection, Layout next) implements Reduction {
  private enum Tag {
    EDGE,
    DROPPED_KEY
  }

  static JobOutput run(Jobs jobs, Export export, Selection selection, Layout next)
      throws IOException {
    Network network = export.network();
    List<Source> sources = new ArrayList<>();
    IntStream.range(0, network.parts().count())
        .forEach(part -> sources.add(new Edges(export, selection, part)));
    if (export.keysAsNodes()) {
      network
          .files()
          .parts(Network.DROPPED_KEYS)
          .forEach(
              name -> sources.add(new DroppedKeys(network.parts(), network.files().only(name))));
    }
    return jobs.shuffle(
        "listing edges",
        sources,
        Layout.forBytes(jobs.conf(), network.parts().count(), network.bytes()),
        new OrdinaryEdgesJob(export, selection, next));
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Selection.Part own = selection.new Part(task.conf(), task.index());
    Groups groups = export.network().readGroups(task.conf());
    try (GraphSink sink = export.open(task::fragment);
        Shuffle out = task.spool(KeysJob.INPUT, next)) {
      while (buckets.next()) {
        List<HalfEdge> edges = new ArrayList<>();
        for (Travelling arrived = new Travelling(buckets); arrived.next(); ) {
          HalfEdge edge = requireNonNull(arrived.edge);
          if (own.has(edge.other)) {
            edges.add(edge);
          }
        }
        edges.sort(
            Comparator.comparingInt(HalfEdge::other).thenComparingInt(edge -> edge.start.number()));
        for (HalfEdge edge : edges) {
          write(edge, own, groups, sink, out);
        }
        for (Dropped dropped = new Dropped(buckets); dropped.next(); ) {
          if (own.has(dropped.customer)) {
            KeysJob.Holder.send(out, requireNonNull(dropped.key), own.node(dropped.customer));
          }
        }
      }
      for (int customer : own.customers) {
        int group = own.groupOf(customer);
        for (int key :
            group == Groups.NONE ? IntArrays.EMPTY_ARRAY : groups.keysOfGroup().copy(group)) {
          KeysJob.BigHolder.send(out, key, group, own.node(customer));
        }
      }
    }
  }

  private void write(HalfEdge edge, Selection.Part own, Groups groups, GraphSink sink, Shuffle out)
      throws IOException {
    GraphSink.Node end = own.node(edge.other);
    for (HeldKey key : edge.keys) {
      KeysJob.Holder.send(out, key, edge.start);
      KeysJob.Holder.send(out, key, end);
    }
    int firstKey =
        export.keysAsNodes() ? -1 : groups.firstSharedKey(edge.group, own.groupOf(edge.other));
    if (firstKey >= 0) {
      KeysJob.Written.send(out, firstKey, edge.start.number(), end.number());
      groups.forEachSharedKey(
          edge.group, own.groupOf(edge.other), key -> edge.links.set(groups.link(key)));
    }
    if (!edge.links.isEmpty()) {
      boolean rising = edge.start.number() < end.number();
      sink.edge(
          rising ? edge.start : end,
          rising ? end : edge.start,
          edge.weight,
          export.linkNames(edge.links));
    }
  }

  /**
   * An edge that knows the id and the group of its start alone. {@code keys} are those that become
   * nodes, and are then not among its {@code links}.
   */
  private record HalfEdge(
      int other,
      GraphSink.Node start,
      int group,
      double weight,
      BitSet links,
      List<HeldKey> keys) {}

  private record Edges(Export export, Selection selection, int part) implements PartSource {
    @Override
    public Network network() {
      return export.network();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Selection.Part own = selection.new Part(task.conf(), part);
      network()
          .readEdges(
              task.conf(),
              part,
              edge -> {
                if (own.has(edge.customer) && export.keeps(edge.probability)) {
                  Travelling.send(out, network().parts(), halve(edge, own));
                }
              });
    }

    private HalfEdge halve(StoredEdge edge, Selection.Part own) {
      BitSet links = new BitSet();
      List<HeldKey> keys = new ArrayList<>(0);
      EdgeWeights keyless = new EdgeWeights(1);
      for (int i = 0; i < edge.reasons.size(); i++) {
        StoredReasons.StoredReason reason = edge.reasons.get(i);
        HeldKey key = export.keysAsNodes() ? HeldKey.small(reason.toReason()) : null;
        if (key == null) {
          links.set(reason.link);
          keyless.addKey(0, reason.link, reason.probability);
        } else {
          keys.add(key);
        }
      }
      return new HalfEdge(
          edge.other,
          own.node(edge.customer),
          own.groupOf(edge.customer),
          export.keysAsNodes() ? keyless.get(0) : edge.probability,
          links,
          keys);
    }
  }

  private record DroppedKeys(Parts parts, StageFiles file) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      file.readAll(
          task.conf(),
          Network.DROPPED_KEYS,
          new DroppedKey(),
          key -> {
            if ("holders".contentEquals(key.getCause())) {
              Dropped.send(out, parts, key.getCustomer(), HeldKey.dropped(key));
            }
          });
    }
  }

  private static final class Travelling extends WireRecord {
    @Nullable HalfEdge edge;

    Travelling(Buckets buckets) {
      super(buckets.records(Tag.EDGE));
    }

    static void send(Shuffle out, Parts parts, HalfEdge edge) throws IOException {
      Packer record =
          out.by(parts, edge.other, Tag.EDGE)
              .putInt(edge.start.number())
              .putText(edge.start.id())
              .putSmall(edge.group + 1)
              .putWeight(edge.weight)
              .putText(Bytes.of(edge.links.toByteArray()))
              .putSmall(edge.keys.size());
      edge.keys.forEach(key -> key.write(record));
    }

    @Override
    protected void read(Unpacker in) {
      edge =
          new HalfEdge(
              in.getInt(),
              new GraphSink.Node(in.getInt(), in.getText(new Bytes()).detach()),
              in.getSmall() - 1,
              in.getWeight(),
              BitSet.valueOf(in.getText(new Bytes()).copy()),
              new ArrayList<>(0));
      for (int left = in.getSmall(); left > 0; left--) {
        edge.keys.add(HeldKey.read(in));
      }
    }
  }

  private static final class Dropped extends WireRecord {
    int customer;
    @Nullable HeldKey key;

    Dropped(Buckets buckets) {
      super(buckets.records(Tag.DROPPED_KEY));
    }

    static void send(Shuffle out, Parts parts, int customer, HeldKey key) throws IOException {
      key.write(out.by(parts, customer, Tag.DROPPED_KEY));
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      key = HeldKey.read(in);
    }
  }
}
