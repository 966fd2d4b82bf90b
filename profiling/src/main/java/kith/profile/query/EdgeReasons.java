package kith.profile.query;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kith.core.Masking;
import kith.core.network.EdgeWeights;
import kith.core.network.Groups;
import kith.core.network.WholeNetwork;
import kith.core.stage.Network;
import org.apache.hadoop.conf.Configuration;

/** Looks up why customers are linked. */
public final class EdgeReasons {
  private final Configuration conf;
  private final Network network;
  private final WholeNetwork whole;
  private final CustomerNames names;

  /** One shared key, or with an empty label a listed pair or closeness. */
  public record Cause(String link, String label, double probability, int holders)
      implements Serializable {}

  /** A shared key that counts for nothing. {@code cause} is that of a {@link DroppedKey}. */
  public record Dropped(String link, String label, int holders, String cause)
      implements Serializable {}

  /** Two customers, their combined probability, and its causes, strongest first. */
  public record Tie(String customer, String other, double probability, ImmutableList<Cause> causes)
      implements Serializable {}

  EdgeReasons(Configuration conf, Network network, WholeNetwork whole, CustomerNames names) {
    this.conf = conf;
    this.network = network;
    this.whole = whole;
    this.names = names;
  }

  /** The ties of these pairs, each given as two customers, in one pass over the edges. */
  ImmutableList<Tie> of(List<int[]> pairs) throws IOException {
    ListMultimap<Long, Cause> causes = ArrayListMultimap.create();
    LongSet wanted = LongOpenHashSet.toSet(pairs.stream().mapToLong(pair -> key(pair[0], pair[1])));
    for (int part :
        pairs.stream().flatMapToInt(Arrays::stream).map(network.parts()::of).distinct().toArray()) {
      network.readEdges(
          conf,
          part,
          edge -> {
            if (wanted.contains(key(edge.getCustomer(), edge.getOther()))) {
              edge.getReasons()
                  .forEach(
                      reason ->
                          causes.put(
                              key(edge.getCustomer(), edge.getOther()),
                              new Cause(
                                  network.links().get(reason.getLink()),
                                  Masking.storedLabel(reason.getLabel().toString()),
                                  reason.getProbability(),
                                  reason.getHolders())));
            }
          });
    }
    List<String> labels = network.readKeyLabels(conf);
    Groups groups = whole.groups();
    ImmutableList.Builder<Tie> ties = ImmutableList.builder();
    for (int[] pair : pairs) {
      List<Cause> all = new ArrayList<>(causes.get(key(pair[0], pair[1])));
      groups.forEachSharedKey(
          whole.groupOf(pair[0]),
          whole.groupOf(pair[1]),
          key ->
              all.add(
                  new Cause(
                      network.links().get(groups.link(key)),
                      labels.get(key),
                      groups.keyProbability(key),
                      groups.holders(key))));
      all.sort(Comparator.comparingDouble(Cause::probability).reversed());
      EdgeWeights weight = new EdgeWeights(1);
      for (int link = 0; link < network.links().size(); link++) {
        for (Cause cause : all) {
          if (cause.link.equals(network.links().get(link))) {
            weight.addKey(0, link, cause.probability);
          }
        }
      }
      ties.add(
          new Tie(
              names.label(pair[0]),
              names.label(pair[1]),
              weight.get(0),
              ImmutableList.copyOf(all)));
    }
    return ties.build();
  }

  /** The keys that both customers hold and that link nobody. The two may be the same customer. */
  ImmutableList<Dropped> dropped(int first, int second) throws IOException {
    Map<Long, Dropped> ofFirst = new HashMap<>();
    LongSet ofSecond = new LongOpenHashSet();
    network.readDroppedKeys(
        conf,
        key -> {
          if (key.getCustomer() == first) {
            ofFirst.put(
                key.getKey(),
                new Dropped(
                    network.links().get(key.getLink()),
                    key.getLabel().toString(),
                    key.getHolders(),
                    key.getCause().toString()));
          }
          if (key.getCustomer() == second) {
            ofSecond.add(key.getKey());
          }
        });
    return ImmutableList.sortedCopyOf(
        Comparator.comparing(Dropped::link)
            .thenComparing(Dropped::label)
            .thenComparingInt(Dropped::holders),
        Maps.filterKeys(ofFirst, key -> ofSecond.contains((long) key)).values());
  }

  private static long key(int a, int b) {
    return (long) Math.min(a, b) << 32 | Math.max(a, b);
  }
}
