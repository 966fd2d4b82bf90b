package kith.profile.export;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.EdgeWeights;
import kith.core.network.Groups;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import kith.profile.leads.Cleared;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;

/**
 * Brings each key's holders together. It writes the key as a node, or else the edges of a big key:
 * each pair under the first key that it shares.
 */
record KeysJob(Export export, int reducers) implements Reduction {
  static final String INPUT = "by-exported-key";

  private enum Tag {
    HOLDER,
    BIG_HOLDER,
    WRITTEN
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (GraphSink sink = export.open(task::fragment)) {
      Writer writer = new Writer(task, sink);
      while (buckets.next()) {
        writer.write(buckets);
      }
    }
  }

  private final class Writer {
    private final GraphSink sink;
    private final Groups groups;
    private final List<String> labels;
    private final EdgeWeights scratch = new EdgeWeights(1);

    /** The reducers take the keys' numbers in turn. */
    private long nextKey;

    Writer(Task task, GraphSink sink) throws IOException {
      this.sink = sink;
      groups = export.network().readGroups(task.conf());
      labels = export.keysAsNodes() ? export.network().readKeyLabels(task.conf()) : List.of();
      nextKey = task.index() + 1L;
    }

    void write(Buckets buckets) throws IOException {
      Comparator<GraphSink.Node> byNumber = Comparator.comparingInt(GraphSink.Node::number);
      Multimap<HeldKey, GraphSink.Node> small =
          TreeMultimap.create(Comparator.comparing(HeldKey::id), byNumber);
      for (Holder holder = new Holder(buckets); holder.next(); ) {
        small.put(requireNonNull(holder.key), holder.node);
      }
      // By key, and then by group.
      Map<Integer, Multimap<Integer, GraphSink.Node>> big = new TreeMap<>();
      for (BigHolder holder = new BigHolder(buckets); holder.next(); ) {
        big.computeIfAbsent(
                holder.key,
                unused -> TreeMultimap.create(Comparator.<Integer>naturalOrder(), byNumber))
            .put(holder.group, holder.node);
      }
      LongSet written = new LongOpenHashSet();
      for (Written pair = new Written(buckets); pair.next(); ) {
        written.add(pair.ends);
      }
      for (HeldKey key : small.keySet()) {
        writeKey(key, small.get(key));
      }
      for (Map.Entry<Integer, Multimap<Integer, GraphSink.Node>> key : big.entrySet()) {
        if (export.keysAsNodes()) {
          writeKey(
              HeldKey.big(groups, key.getKey(), labels.get(key.getKey())), key.getValue().values());
        } else {
          writePairs(key.getKey(), key.getValue(), written);
        }
      }
    }

    private void writeKey(HeldKey key, Collection<GraphSink.Node> holders) throws IOException {
      if (holders.size() > 1) {
        sink.key(nextKey, export.linkOf(key), key);
        for (GraphSink.Node holder : holders) {
          sink.holding(holder, nextKey, export.linkOf(key), key);
        }
        nextKey += reducers;
      }
    }

    private void writePairs(int key, Multimap<Integer, GraphSink.Node> holders, LongSet written)
        throws IOException {
      int[] present = Ints.toArray(holders.keySet());
      List<GraphSink.Node[]> members =
          holders.asMap().values().stream().map(own -> own.toArray(GraphSink.Node[]::new)).toList();
      for (int a = 0; a < present.length; a++) {
        for (int b = a; b < present.length; b++) {
          double weight =
              groups.firstSharedKey(present[a], present[b]) == key
                  ? groups.probability(present[a], present[b], scratch)
                  : 0;
          if (weight > 0 && export.keeps(weight)) {
            BitSet links = new BitSet();
            groups.forEachSharedKey(
                present[a], present[b], shared -> links.set(groups.link(shared)));
            writeAll(members.get(a), members.get(b), weight, export.linkNames(links), written);
          }
        }
      }
    }

    @SuppressWarnings("ReferenceEquality") // One array twice asks for the pairs within it.
    private void writeAll(
        GraphSink.Node[] first,
        GraphSink.Node[] second,
        double weight,
        List<String> links,
        LongSet written)
        throws IOException {
      for (int a = 0; a < first.length; a++) {
        for (int b = first == second ? a + 1 : 0; b < second.length; b++) {
          if (!written.contains(Cleared.pair(first[a].number(), second[b].number()))) {
            boolean rising = first[a].number() < second[b].number();
            sink.edge(rising ? first[a] : second[b], rising ? second[b] : first[a], weight, links);
          }
        }
      }
    }
  }

  /** A holder of a small or dropped key. It may come several times. */
  static final class Holder extends WireRecord {
    @Nullable HeldKey key;
    GraphSink.Node node = new GraphSink.Node(0, new Bytes());

    Holder(Buckets buckets) {
      super(buckets.records(Tag.HOLDER));
    }

    static void send(Shuffle out, HeldKey key, GraphSink.Node node) throws IOException {
      key.write(
          out.to(out.layout().ofHash(Bytes.of(key.id()).hash()), Tag.HOLDER)
              .putInt(node.number())
              .putText(node.id()));
    }

    @Override
    protected void read(Unpacker in) {
      node = new GraphSink.Node(in.getInt(), in.getText(new Bytes()).detach());
      key = HeldKey.read(in);
    }
  }

  static final class BigHolder extends WireRecord {
    int key;
    int group;
    GraphSink.Node node = new GraphSink.Node(0, new Bytes());

    BigHolder(Buckets buckets) {
      super(buckets.records(Tag.BIG_HOLDER));
    }

    static void send(Shuffle out, int key, int group, GraphSink.Node node) throws IOException {
      out.to(out.layout().ofNumber(key), Tag.BIG_HOLDER)
          .putSmall(key)
          .putSmall(group)
          .putInt(node.number())
          .putText(node.id());
    }

    @Override
    protected void read(Unpacker in) {
      key = in.getSmall();
      group = in.getSmall();
      node = new GraphSink.Node(in.getInt(), in.getText(new Bytes()).detach());
    }
  }

  /** Two holders of a big key whose edge has been written already, as an ordinary one. */
  static final class Written extends WireRecord {
    long ends;

    Written(Buckets buckets) {
      super(buckets.records(Tag.WRITTEN));
    }

    static void send(Shuffle out, int key, int customer, int other) throws IOException {
      out.to(out.layout().ofNumber(key), Tag.WRITTEN).putLong(Cleared.pair(customer, other));
    }

    @Override
    protected void read(Unpacker in) {
      ends = in.getLong();
    }
  }
}
