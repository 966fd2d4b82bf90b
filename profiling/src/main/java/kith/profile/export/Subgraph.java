package kith.profile.export;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.avro.DroppedKey;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.core.collect.IntLists;
import kith.core.network.EdgeWeights;
import kith.core.network.Groups;
import kith.core.network.Probability;
import kith.core.stage.Network;
import kith.core.storage.AvroFiles;
import kith.profile.leads.Cleared;
import kith.profile.query.HeldKey;
import org.apache.hadoop.conf.Configuration;

/** Lists the edges among some customers, or the keys that give them. */
final class Subgraph {
  private final Configuration conf;
  private final Network network;
  private final double minProbability;
  private final BitSet chosen;
  private final Groups groups;
  private final IntArrayList groupOf = new IntArrayList();

  /** The chosen members of each group. */
  private final IntLists members;

  private int keys;

  Subgraph(Configuration conf, Network network, double minProbability, BitSet chosen)
      throws IOException {
    this.conf = conf;
    this.network = network;
    this.minProbability = minProbability;
    this.chosen = chosen;
    groups = network.readGroups(conf);
    for (int part = 0; part < network.parts().count(); part++) {
      groupOf.addElements(groupOf.size(), network.readGroupMembers(conf, part));
    }
    IntArrayList grouped =
        IntArrayList.toList(
            chosen.stream().filter(customer -> groupOf.getInt(customer) != Groups.NONE));
    members =
        IntLists.of(
            groups.count(), IntArrayList.toList(grouped.intStream().map(groupOf::getInt)), grouped);
  }

  private void readEdges(AvroFiles.Visitor<Edge> visitor) throws IOException {
    for (int part = 0; part < network.parts().count(); part++) {
      network.readEdges(
          conf,
          part,
          edge -> {
            if (chosen.get(edge.getCustomer())
                && chosen.get(edge.getOther())
                && Probability.kept(edge.getProbability(), minProbability)) {
              visitor.visit(edge);
            }
          });
    }
  }

  private BitSet linksBetween(int group, int other) {
    BitSet links = new BitSet();
    groups.forEachSharedKey(group, other, key -> links.set(groups.link(key)));
    return links;
  }

  void writePairs(GraphSink sink) throws IOException {
    LongSet written = new LongOpenHashSet();
    readEdges(
        edge -> {
          BitSet links =
              linksBetween(groupOf.getInt(edge.getCustomer()), groupOf.getInt(edge.getOther()));
          if (!links.isEmpty()) {
            written.add(Cleared.pair(edge.getCustomer(), edge.getOther()));
          }
          edge.getReasons().forEach(reason -> links.set(reason.getLink()));
          sink.edge(
              Math.min(edge.getCustomer(), edge.getOther()),
              Math.max(edge.getCustomer(), edge.getOther()),
              edge.getProbability(),
              links);
        });
    Groups.Neighbours near = groups.new Neighbours();
    for (int group = 0; group < groups.count(); group++) {
      for (int i = 0, count = members.size(group) == 0 ? 0 : near.load(group); i < count; i++) {
        int other = near.group(i);
        if (other < group
            || members.size(other) == 0
            || !Probability.kept(near.probability(other), minProbability)) {
          continue;
        }
        BitSet links = linksBetween(group, other);
        for (int a = members.start(group); a < members.end(group); a++) {
          for (int b = other == group ? a + 1 : members.start(other); b < members.end(other); b++) {
            if (!written.contains(Cleared.pair(members.at(a), members.at(b)))) {
              sink.edge(
                  Math.min(members.at(a), members.at(b)),
                  Math.max(members.at(a), members.at(b)),
                  near.probability(other),
                  links);
            }
          }
        }
      }
    }
  }

  /**
   * A pair that is listed, or lives close, stays an edge. The keys that were dropped only for their
   * many holders are here too, since rings rest on them.
   */
  void writeKeys(GraphSink sink) throws IOException {
    Map<HeldKey, IntSet> small = new LinkedHashMap<>();
    readEdges(
        edge -> {
          BitSet links = new BitSet();
          EdgeWeights keyless = new EdgeWeights(1);
          for (Reason reason : edge.getReasons()) {
            HeldKey key = HeldKey.small(reason);
            if (key == null) {
              links.set(reason.getLink());
              keyless.addKey(0, reason.getLink(), reason.getProbability());
            } else {
              small
                  .computeIfAbsent(key, unused -> new IntOpenHashSet(2))
                  .addAll(IntList.of(edge.getCustomer(), edge.getOther()));
            }
          }
          if (!links.isEmpty()) {
            sink.edge(edge.getCustomer(), edge.getOther(), keyless.get(0), links);
          }
        });
    network
        .files()
        .readAll(
            conf,
            Network.DROPPED_KEYS,
            new DroppedKey(),
            key -> {
              if (chosen.get(key.getCustomer()) && "holders".contentEquals(key.getCause())) {
                small
                    .computeIfAbsent(HeldKey.dropped(key), unused -> new IntOpenHashSet(2))
                    .add(key.getCustomer());
              }
            });
    for (Map.Entry<HeldKey, IntSet> key : small.entrySet()) {
      write(sink, key.getKey(), key.getValue().intStream().sorted().toArray());
    }
    List<String> labels = network.readKeyLabels(conf);
    for (int key = 0; key < groups.keyCount(); key++) {
      write(
          sink,
          HeldKey.big(groups, key, labels.get(key)),
          members.select(IntArrayList.wrap(groups.groupsOfKey().copy(key))).values());
    }
  }

  private void write(GraphSink sink, HeldKey key, int[] holders) throws IOException {
    if (holders.length > 1) {
      sink.key(++keys, key);
      for (int holder : holders) {
        sink.holding(holder, keys, key);
      }
    }
  }
}
